#include "app/problems/removal.hpp"

#include <algorithm>

#include "app/audit.hpp"
#include "app/previews.hpp"
#include "app/problems/problems.hpp"
#include "base/file_lock.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "judge/tests/added_tests.hpp"
#include "judge/tests/current_set.hpp"
#include "store/removed_problems.hpp"

namespace grader::app {
namespace {

fs::path removed_folder(const Config& config) {
  return config.data / "removed";
}

/// The records of its generated and added tests lie outside the problem's folder, where a new
/// problem of the id would find them.
void set_tests_aside(const Config& config, const std::string& id, const std::string& former) {
  const fs::path sets = sets_folder(config, Problem{.id = id});
  for (const char* name : {added_tests_file, current_set_files[1], current_set_files[0]}) {
    if (!fs::exists(sets / name)) continue;
    fs::create_directories(removed_folder(config) / former);
    fs::rename(sets / name, removed_folder(config) / former / name);
  }
}

std::string unused_former_id(const Caller& caller, const std::string& id) {
  for (int number = 1;; ++number) {
    std::string former = fmt::format("{}~{}", id, number);
    if (!fs::exists(removed_folder(caller.config()) / former) &&
        use_of_problem(caller.database(), former).submissions == 0) {
      return former;
    }
  }
}

Removal plan_removal(const Caller& caller, const std::string& id) {
  require_owner(caller, id);
  const std::vector<std::string> ids = caller.catalog().ids();
  if (std::ranges::count(ids, id) == 0) {
    throw NotFound("unknown problem \"{}\"{}", preview(id, 100), suggestion(id, ids));
  }
  if (!fs::exists(caller.config().own_problems() / id)) {
    throw InputError("{} lies outside the data folder, so it is not removed; hide it instead", id);
  }
  const ProblemUse use = use_of_problem(caller.database(), id);
  if (!use.events.empty()) {
    throw InputError("results in {} depend on {}; take it out of there first, or hide it instead",
                     join(use.events, ", "), id);
  }
  if (use.jobs > 0)
    throw InputError("work on {} is waiting to be graded; try again once it is done", id);
  return {id, use.submissions, unused_former_id(caller, id)};
}

}  // namespace

std::string Removal::consequences() const {
  const std::string work =
      submissions == 0
          ? "It has no submissions."
          : fmt::format(
                "Its {} can still be read, under the name {}, and no longer {} towards any score.",
                counted(submissions, "submission"), kept_as, submissions == 1 ? "counts" : "count");
  return fmt::format("{} Its files are kept in the data folder, as removed/{}.", work, kept_as);
}

Removal remove_problem(const Caller& caller, const std::string& id) {
  const Config& config = caller.config();
  Removal removal = plan_removal(caller, id);
  fs::create_directories(removed_folder(config));
  const FileLock against_imports = FileLock::take(config.own_problems());
  atomically(caller, [&] {
    removal = plan_removal(caller, id);
    const std::string question = fmt::format("Remove {}? {}", id, removal.consequences());
    previewed(caller, {.practice = {id}, .question = question}, [&] {
      retire_problem(caller.database(), id, removal.kept_as);
      audit(caller, "problem.remove",
            fmt::format("removed the problem {}, which is kept as {}", id, removal.kept_as));
    });
    fs::rename(config.own_problems() / id, removed_folder(config) / removal.kept_as);
  });
  set_tests_aside(config, id, removal.kept_as);
  return removal;
}

std::optional<std::string> disown_earlier_problem(const Caller& caller, const std::string& id) {
  if (!fs::exists(caller.config().database_file())) return std::nullopt;
  std::optional<std::string> note;
  atomically(caller, [&] {
    const ProblemUse use = use_of_problem(caller.database(), id);
    if (!use.events.empty()) {
      note = fmt::format("it takes the place of the earlier {} in {}, with its results", id,
                         join(use.events, ", "));
      return;
    }
    const std::string former = unused_former_id(caller, id);
    retire_problem(caller.database(), id, former);
    set_tests_aside(caller.config(), id, former);
    if (use.submissions == 0) return;
    note = fmt::format("{} to an earlier problem of this id now {} under {}",
                       counted(use.submissions, "submission"),
                       use.submissions == 1 ? "stands" : "stand", former);
    audit(caller, "problem.remove",
          fmt::format("filed the submissions to a deleted {} under {}", id, former));
  });
  return note;
}

}  // namespace grader::app
