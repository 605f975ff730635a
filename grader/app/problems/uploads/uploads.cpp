#include "app/problems/uploads/uploads.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include <fcntl.h>

#include "app/audit.hpp"
#include "app/courses/teachers.hpp"
#include "app/permissions.hpp"
#include "app/problems/former_ids.hpp"
#include "app/problems/problems.hpp"
#include "app/problems/versions/allowance.hpp"
#include "app/problems/versions/check_jobs.hpp"
#include "app/problems/versions/history.hpp"
#include "app/problems/versions/version_log.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/problem_yaml.hpp"
#include "dispatch/kinds/activity.hpp"
#include "dispatch/service.hpp"
#include "model/codec.hpp"
#include "packages/comparisons.hpp"
#include "packages/discovery.hpp"
#include "packages/import.hpp"
#include "store/activity.hpp"
#include "store/queue_status.hpp"

namespace grader::app {
namespace {

/// Subject::options of an import.
struct PendingImport {
  std::string folder;  ///< Under DATA/uploads. It holds PROBLEM or PROBLEM.zip.
  bool replace = false;
  std::optional<Duration> time_limit;
  std::optional<Bytes> memory_limit;
  std::optional<std::string> note;
  std::optional<Holder> owner;
  std::string comparison;
  bool ignore_prompts = false;
  std::string source;
  /// The id of the problem's first version when this was sent, or 0 if it had none.
  std::optional<std::int64_t> first_version;
};
GRADER_FIELDS(PendingImport, folder, replace, time_limit, memory_limit, note, owner, comparison,
              ignore_prompts, source, first_version);

std::string as_note(std::string text) {
  // A file's name keeps its case.
  const std::string first = text.substr(0, text.find(' '));
  if (first.find_first_of("./_") == std::string::npos && !text.empty()) {
    text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  }
  return text + '.';
}

fs::path upload_folder(const Config& config, const Job& job) {
  return config.uploads() / unpack<PendingImport>(job.subject.options).folder;
}

std::int64_t first_version_of(Database& database, const std::string& problem) {
  const auto first = list_versions(database, problem, {.number = 1});
  return first.empty() ? 0 : first.front().id;
}

/// Adds a version that replaces all the files of the latest. `verb` says how it came.
ProblemVersion add_imported(const Config& config, const VersionLog& log, ProblemVersion version,
                            const std::string& verb, const fs::path& draft) {
  const FileList files = list_files(draft);
  version.summary = verb + " the problem";
  if (const auto latest = log.latest()) {
    version.summary +=
        ", which " + changes_in_words(file_changes(read_manifest(config, latest->manifest), files));
  }
  return log.add(std::move(version), draft, files);
}

std::vector<std::string> notes_of_import(const Imported& made) {
  std::vector notes{fmt::format(
      "{} is now the problem {}: {}, {}a time limit of {}.", made.title, made.id, made.format,
      made.tests > 0 ? counted(made.tests, "test") + ", " : "", format_duration(made.time_limit))};
  std::ranges::transform(made.unit_tests, std::back_inserter(notes), unit_test_in_words);
  std::ranges::transform(made.notes, std::back_inserter(notes), as_note);
  notes.emplace_back(made.replaced
                         ? "Results on other tests or limits are marked stale until they are "
                           "rejudged."
                         : "Students see it once you assign it, or open it under Problems.");
  return notes;
}

std::string run_import(const ClaimedJob& claimed, const JobMeans& means) {
  const std::string& id = claimed.job.subject.problem;
  const auto pending = unpack<PendingImport>(claimed.job.subject.options);
  const fs::path folder = upload_folder(means.judge.config, claimed.job);
  Database database(means.judge.config.database_file(), means.judge.clock);
  ProblemVersion version{.author = starter_of(database, claimed.job.id),
                         .source = pending.source,
                         .owner = pending.owner};
  TeacherJudge teacher(means.judge, database, version.author, id);
  Judge& judge = teacher.judge();
  Imported made;
  try {
    const TempFolder scratch = judge.workspace.new_folder();
    made = import_package(judge, fs::exists(folder / id) ? folder / id : folder / (id + ".zip"),
                          {id, pending.replace, pending.time_limit, pending.memory_limit,
                           pending.comparison, pending.ignore_prompts},
                          scratch);
    const VersionLog log(judge, database, id);
    // After a crash, the first version may be this job's own.
    const bool may_differ = pending.first_version == 0 && claimed.job.attempt > 1;
    if (pending.first_version && pending.first_version != first_version_of(database, id) &&
        !may_differ) {
      throw InputError("{} was removed or replaced meanwhile", id);
    }
    version = add_imported(judge.config, log, version,
                           pending.source.empty() ? "uploaded" : "pushed", scratch / id);
  } catch (const InputError& error) {
    const std::string cause = replaced(error.what(), folder.string() + '/', "");
    audit_for(database, version.author, "problem.refused",
              fmt::format("had the upload of {} refused: {}", id, preview(cause, 300)));
    throw InputError("{}", cause);
  }
  // A contest's package often has a solution that is too slow here, and no version to go back to.
  const Rigour rigour = !pending.source.empty() ? Rigour::all_faults
                        : made.replaced         ? Rigour::new_faults
                                                : Rigour::no_faults;
  const std::vector<std::string> checked = check_version_now(teacher, database, version, rigour);
  if (made.replaced && pending.owner) save_owner(database, id, pending.owner);
  if (pending.note) made.notes.push_back(*pending.note);
  std::vector<std::string> notes = notes_of_import(made);
  notes.insert(notes.end(), checked.begin(), checked.end());
  return pack_notes(notes);
}

void remove_upload(const Config& config, const Job& job) {
  remove_tree(upload_folder(config, job));
}

const JobKind import_kind{.name = "import",
                          .needs = JobKind::Needs::nothing,
                          .run = run_import,
                          .accept = accept_notes,
                          .give_up = note_failure,
                          .clean_up = remove_upload};

void require_no_unpushed_save(const std::vector<ProblemVersion>& versions, const std::string& id) {
  const auto is_pushed = [](const ProblemVersion& version) { return !version.source.empty(); };
  if (versions.empty() || is_pushed(versions.front())) return;
  const ProblemVersion& latest = versions.front();
  if (std::ranges::none_of(versions, is_pushed)) {
    throw InputError(
        "the judge has a problem {} that was never pushed; rename your folder, or replace it with "
        "--force",
        id);
  }
  throw InputError(
      "{} saved version {} of {} after the last push ({}); bring that into your copy, and push "
      "with --force",
      latest.author_name, latest.number, id, latest.summary);
}

/// Two courses' checkouts may each have a folder called week1.
void require_same_course(const std::vector<Grant>& grants, const Holder& course,
                         const std::string& id) {
  const auto owner = std::ranges::find(grants, Tenure::owned, &Grant::tenure);
  if (owner == grants.end() || !std::holds_alternative<CourseId>(owner->holder) ||
      std::ranges::count(grants, course, &Grant::holder) > 0) {
    return;
  }
  throw InputError("{} belongs to the course {}; rename your folder, or replace it with --force",
                   id, owner->name);
}

PendingImport pending_import_of(const UploadedPackage& package) {
  PendingImport pending{.replace = package.replace,
                        .owner = package.owner,
                        .ignore_prompts = package.ignore_prompts,
                        .source = package.source};
  if (!package.time_limit.empty())
    pending.time_limit = read_time_limit(package.time_limit, "the time limit");
  if (!package.memory_limit.empty())
    pending.memory_limit = read_memory_limit(package.memory_limit, "the memory limit");
  if (!package.comparison.empty()) pending.comparison = comparison_named(package.comparison).name;
  if (!package.source.empty() && !is_plain_name(package.source))
    throw InputError("the source is a digest, of up to 100 letters and digits");
  return pending;
}

}  // namespace

void enable_imports(Backend& backend) {
  enable_checks(backend);
  backend.service().dispatcher.add_kind(import_kind);
  if (!has_job_of_kind(backend.database(), std::string(import_kind.name))) {
    remove_tree(backend.config().uploads());
  }
}

JobId queue_import(const Caller& caller, const UploadedPackage& package) {
  const Config& config = caller.config();
  Database& database = caller.database();
  const PersonId person = require_user(caller.actor).id;
  const std::string id = package.id.empty() ? package_id(package.filename) : package.id;
  const bool is_new =
      !package.replace || !is_plain_name(id) || !fs::exists(config.own_problems() / id);
  if (is_new) require_new_problem(caller, id, package.owner);
  if (!is_new) require_owner(caller, id);
  PendingImport pending = pending_import_of(package);
  const std::string kind(import_kind.name);
  require_short_queue(database, person, kind, 3);
  require_room(config, database, person, id, std::ssize(package.bytes));

  fs::create_directories(config.uploads());
  TempFolder folder(config.uploads());
  pending.folder = folder.path().filename();
  write_file(folder / (id + ".zip"), package.bytes);
  sync_tree(folder.path());
  for (const fs::path& parent : {config.uploads(), config.data}) Fd::open(parent, O_RDONLY).sync();

  const VersionLog log(caller.backend.judge(), database, id);
  if (!package.source.empty() && !is_new) {
    // A push gives an owner only to a new problem.
    pending.owner.reset();
    if (!package.force && package.owner)
      require_same_course(list_grants(database, id), *package.owner, id);
    if (!package.force) require_no_unpushed_save(list_versions(database, id), id);
  }
  JobId job = 0;
  atomically(caller, [&] {
    require_no_upload(caller, id);
    if (is_new) pending.owner = require_new_problem(caller, id, package.owner);
    if (is_new) pending.note = clear_id(caller, id);
    pending.first_version = first_version_of(database, id);
    const Subject subject{.problem = id, .options = pack(pending)};
    job = start_activity(database, {kind, Priority::upkeep, person, subject},
                         "Import of " + preview(package.filename, 100));
    audit(caller, "problem.import",
          fmt::format("sent files to be checked as {} {}",
                      is_new ? "the new problem" : "the next version of", id));
  });
  folder.keep();
  return job;
}

Imported import_now(const Caller& caller, const fs::path& path, const ImportOptions& options) {
  require_operator(caller.actor);
  Judge& judge = caller.backend.judge();
  const TempFolder scratch = judge.workspace.new_folder();
  Imported made = import_package(judge, path, options, scratch);
  const fs::path draft = scratch / made.id;
  sync_tree(draft);
  const VersionLog log(judge, caller.database(), made.id, VersionLog::Purpose::install);
  require_free_id(caller.config(), made.id, options.replace);
  if (!made.replaced) {
    if (auto note = disown_earlier_problem(caller, made.id)) made.notes.push_back(*note);
  }
  ProblemVersion version = add_imported(caller.config(), log, {}, "imported", draft);
  log.install(version, draft);
  audit_files(caller, "problem.import",
              fmt::format("imported {} as version {} of the problem {}", path.string(),
                          version.number, made.id));
  return made;
}

Activity import_status(const Caller& caller, JobId job) {
  require_known(caller.actor);
  std::vector<Activity> found = list_activity(caller.database(), 1, job);
  if (!found.empty() &&
      (is_admin(caller.actor) || starter_of(caller.database(), job) == person_of(caller.actor))) {
    return std::move(found.front());
  }
  require_teacher(caller);
  throw NotFound("there is no such import");
}

std::vector<Activity> own_activities(const Caller& caller) {
  std::vector<Activity> all;
  for (const JobId job : activities_of(caller.database(), require_user(caller.actor).id, 3))
    all.push_back(import_status(caller, job));
  return all;
}

}  // namespace grader::app
