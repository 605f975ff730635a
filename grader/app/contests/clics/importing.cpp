#include "app/contests/clics/importing.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "app/audit.hpp"
#include "app/contests/contests.hpp"
#include "app/permissions.hpp"
#include "app/problems/uploads/uploads.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "clics/reader.hpp"
#include "judge/judge.hpp"
#include "packages/discovery.hpp"
#include "packages/import.hpp"
#include "packages/zip/reader.hpp"
#include "packages/zip/writer.hpp"
#include "report/contest_json.hpp"
#include "store/contests.hpp"
#include "store/teams.hpp"

namespace grader::app {
namespace {

/// A zip often holds the package in a folder of its own.
fs::path contest_package_in(const fs::path& folder) {
  if (clics::is_package(folder)) return folder;
  std::vector<fs::path> found;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (clics::is_package(entry)) found.push_back(entry);
  }
  if (found.size() == 1) return found.front();
  if (found.size() > 1) throw InputError("it holds {} contests; import each alone", found.size());
  throw InputError("it has no contest.yaml, contest.json or event-feed.ndjson");
}

std::optional<fs::path> problem_package_in(const fs::path& package, const std::string& id) {
  if (package.empty()) return std::nullopt;
  for (const fs::path& folder : {package / "problems" / id, package / id}) {
    if (fs::is_regular_file(folder / "problem.yaml")) return folder;
    for (const fs::path& zip :
         {folder / (id + ".zip"), folder / "package.zip", folder.parent_path() / (id + ".zip")}) {
      if (fs::is_regular_file(zip)) return zip;
    }
  }
  return std::nullopt;
}

void import_problem(const Caller& caller, const fs::path& package, const std::string& id,
                    const fs::path& scratch, std::vector<std::string>& notes) {
  try {
    if (caller.backend.place() == Backend::Place::in_daemon) {
      const fs::path zip = fs::is_directory(package) ? scratch / "problem.zip" : package;
      if (zip != package) write_zip(package, zip);
      queue_import(caller, {id + ".zip", read_file(zip)});
      notes.push_back(fmt::format("{} is being imported; see Admin › Activity.", id));
      return;
    }
    for (const std::string& note : import_now(caller, package, {id}).notes) {
      notes.push_back(fmt::format("{}: {}", id, note));
    }
  } catch (const InputError& error) {
    notes.push_back(fmt::format("{} could not be imported: {}", id, error.what()));
  }
}

/// Gives each problem its id on this judge, and returns the packages to import under those.
std::vector<std::pair<fs::path, std::string>> place_problems(const Caller& caller,
                                                             const fs::path& package,
                                                             Contest& contest,
                                                             std::vector<std::string>& notes) {
  const std::vector<std::string> ids = caller.catalog().ids();
  const auto is_here = [&](const std::string& id) { return std::ranges::count(ids, id) > 0; };
  std::vector<std::pair<fs::path, std::string>> packages;
  std::vector<std::string> missing;
  for (ContestProblem& problem : contest.problems) {
    const std::optional<fs::path> own = problem_package_in(package, problem.id);
    if (own) problem.id = package_id(problem.id + ".zip");
    // Other contests call their problems a, b and c as well.
    if (own && is_here(problem.id))
      problem.id = package_id(contest.name + '-' + problem.id + ".zip");
    if (is_here(problem.id)) {
      notes.push_back(fmt::format("{} is taken to be this judge's {}.", problem.label, problem.id));
    } else if (own) {
      packages.emplace_back(*own, problem.id);
    } else {
      missing.push_back(problem.label);
    }
  }
  if (!missing.empty()) {
    notes.push_back(fmt::format(
        "There are no tests here for {}. To submit, import each problem and link it to its label.",
        join(missing, ", ")));
  }
  return packages;
}

void store_ghosts(Database& database, const ContestRecord& record) {
  std::vector<TeamId> ids;
  ids.reserve(record.teams.size());
  for (const Team& team : record.teams) ids.push_back(save_team(database, record.contest.id, team));
  for (const ContestAttempt& attempt : record.attempts) {
    add_ghost_attempt(database, ids[attempt.team], record.contest.problems[attempt.problem].label,
                      attempt);
  }
}

}  // namespace

std::string ImportedContest::summary() const {
  return fmt::format("{} is now the contest {}: {}, {} and {}.", contest.title, contest.name,
                     counted(contest.problems.size(), "problem"), counted(teams, "ghost team"),
                     counted(attempts, "submission"));
}

nlohmann::json imported_json(const ImportedContest& imported, Timestamp now) {
  nlohmann::json object = contest_json(imported.contest, now);
  object["teams"] = imported.teams;
  object["submissions"] = imported.attempts;
  object["notes"] = imported.notes;
  return object;
}

ImportedContest import_contest(const Caller& caller, const fs::path& path,
                               const std::string& name) {
  require_admin(caller.actor);
  const TempFolder scratch(caller.backend.judge().workspace.path());
  clics::Collections collections;
  fs::path package;
  if (is_zip(path)) {
    fs::create_directory(scratch / "package");
    unpack_zip(path, scratch / "package", caller.config().archive_limits);
    package = contest_package_in(scratch / "package");
  } else if (fs::is_directory(path)) {
    package = contest_package_in(path);
  } else if (path.filename() == "contest.yaml") {
    package = fs::absolute(path).parent_path();
  }
  package.empty() ? collections.read_feed(path) : collections.read_package(package);

  clics::ForeignContest foreign = clics::read_contest(collections, caller.arrived_at);
  ContestRecord& record = foreign.record;
  Contest& contest = record.contest;
  if (name.empty() && !clics::is_id(contest.name)) {
    throw InputError("its own id, \"{}\", cannot be a contest's name here; give it one",
                     preview(contest.name, 60));
  }
  contest.name = typed_contest_name(name.empty() ? contest.name : name);
  if (contest.title.empty()) contest.title = contest.name;
  check_contest(contest);
  if (contest.is_frozen_at(caller.arrived_at)) {
    foreign.notes.emplace_back("It was never thawed, so teams see it frozen until you thaw it.");
  }
  const auto packages = place_problems(caller, package, contest, foreign.notes);
  atomically(caller, [&] {
    contest.id = save_contest(caller.database(), contest);
    store_ghosts(caller.database(), record);
    audit(caller, "contest.import",
          fmt::format("imported {} with {}", contest.name, counted(record.teams.size(), "team")));
  });
  for (const auto& [own, id] : packages)
    import_problem(caller, own, id, scratch.path(), foreign.notes);
  return {contest, record.teams.size(), record.attempts.size(), std::move(foreign.notes)};
}

ImportedContest import_uploaded_contest(const Caller& caller, std::string_view bytes,
                                        const std::string& name) {
  require_admin(caller.actor);
  const TempFolder scratch(caller.backend.judge().workspace.path());
  write_file(scratch / "upload", bytes);
  return import_contest(caller, scratch / "upload", name);
}

}  // namespace grader::app
