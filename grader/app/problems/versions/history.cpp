#include "app/problems/versions/history.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "app/audit.hpp"
#include "app/capabilities.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/teachers.hpp"
#include "app/permissions.hpp"
#include "app/previews.hpp"
#include "app/problems/former_ids.hpp"
#include "app/problems/problems.hpp"
#include "app/problems/versions/check_jobs.hpp"
#include "app/problems/versions/version_log.hpp"
#include "base/text.hpp"
#include "catalog/yaml.hpp"
#include "judge/tests/staleness.hpp"
#include "packages/folder_check.hpp"
#include "packages/own_folder.hpp"
#include "store/removed_problems.hpp"
#include "store/submissions.hpp"

namespace grader::app {
namespace {

bool is_in_catalog(const Caller& caller, const std::string& id) {
  return std::ranges::count(caller.catalog().ids(), id) > 0;
}

bool is_unfinished(const Caller& caller, const std::string& id) {
  return std::ranges::count(unfinished_problems(caller), id) > 0;
}

/// The value of `hidden` in a folder's problem.yaml. Nothing if that cannot be read.
std::optional<std::string> hidden_value(const fs::path& folder) try {
  return Yaml::load(folder / "problem.yaml").get("hidden").text_or("");
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

std::vector<std::string> unfinished_problems(const Caller& caller) {
  require_known(caller.actor);
  std::optional<PersonId> author;
  if (!is_admin(caller.actor)) author = person_of(caller.actor);
  std::vector<std::string> ids = list_unfinished_problems(caller.database(), author);
  std::erase_if(ids, [&](const std::string& id) { return is_in_catalog(caller, id); });
  return ids;
}

void require_editor(const Caller& caller, const std::string& id) {
  if (!is_unfinished(caller, id)) require_owner(caller, id);
}

std::optional<Holder> require_new_problem(const Caller& caller, const std::string& id,
                                          const std::optional<Holder>& owner) {
  require_teacher(caller);
  if (!is_plain_name(id)) {
    throw InputError("give the problem a short name of letters, digits, _ and -, such as two-sums");
  }
  const bool is_limited = !is_admin(caller.actor);
  const ProblemUse use = use_of_problem(caller.database(), id);
  // A contest may name a problem that it is still to be given.
  const bool has_traces = !use.events.empty() || use.submissions > 0 ||
                          !list_versions(caller.database(), id, {.limit = 1}).empty();
  if (is_in_catalog(caller, id) || (is_limited && has_traces && !is_unfinished(caller, id))) {
    throw InputError(
        "there is a problem {} already; give this one another short name{}", id,
        may_change_problem(caller, id) ? ", or upload it as a new version of that one" : "");
  }
  if (!is_limited) return owner;
  const Holder self = person_of(caller.actor);
  if (!owner || *owner == self) return self;
  const auto* course = std::get_if<CourseId>(&*owner);
  const auto teaches_it = [&](const Membership& one) {
    return one.course.id == *course && capabilities(one).change;
  };
  if (course == nullptr || std::ranges::none_of(visible_courses(caller), teaches_it))
    throw InputError("a new problem belongs to you, or to a course that you teach");
  return owner;
}

std::optional<std::string> clear_id(const Caller& caller, const std::string& id) {
  const std::vector<std::string> own =
      list_unfinished_problems(caller.database(), person_of(caller.actor));
  if (std::ranges::count(own, id) > 0) return std::nullopt;
  return disown_earlier_problem(caller, id);
}

bool discard_unfinished(const Caller& caller, const std::string& id) {
  if (!is_unfinished(caller, id)) return false;
  const VersionLog log(caller.backend.judge(), caller.database(), id);
  if (log.in_use()) return false;
  previewed(caller, {.question = fmt::format("Discard {}, with all that was typed?", id)}, [&] {
    disown_earlier_problem(caller, id);
    audit(caller, "problem.remove", "discarded the unfinished problem " + id);
  });
  return true;
}

History history_of(const Caller& caller, const std::string& id, int limit) {
  require_editor(caller, id);
  const bool is_own = is_plain_name(id) && fs::exists(caller.config().own_problems() / id);
  if (!is_own && !is_unfinished(caller, id)) {
    find_problem(caller, id);
    throw InputError("{} lies outside the data folder, so it is changed where it lies", id);
  }
  // The jobs are read before the versions, so that none ends unseen between the two.
  const bool has_job = has_job_on(caller.database(), id, check_kind_name) ||
                       has_job_on(caller.database(), id, "import");
  const VersionLog log(caller.backend.judge(), caller.database(), id);
  History history{.versions = list_versions(caller.database(), id, {.limit = limit}),
                  .has_job = has_job};
  if (history.versions.empty()) throw NotFound("{} has no problem.yaml", id);
  if (const auto used = log.in_use()) history.in_use = used->number;
  return history;
}

FileList files_of_version(const Caller& caller, const std::string& id, int number) {
  require_editor(caller, id);
  const auto found = list_versions(caller.database(), id, {.number = number});
  if (found.empty()) throw NotFound("{} has no version {}", id, number);
  return read_manifest(caller.config(), found.front().manifest);
}

SavedVersion restore_version(const Caller& caller, const std::string& id, int number) {
  const Config& config = caller.config();
  history_of(caller, id, 1);
  require_whole_folder(config, id);
  require_check_slot(caller);
  Judge& judge = caller.backend.judge();
  std::optional<VersionLog> log(std::in_place, judge, caller.database(), id);
  require_no_upload(caller, id);
  const ProblemVersion earlier = log->numbered(number);
  const ProblemVersion latest = log->latest().value_or(earlier);
  const TempFolder folder = judge.workspace.new_folder();
  const LinkedFiles linked =
      link_stored_files(config, read_manifest(config, earlier.manifest), folder.path());
  // Who sees the problem is not a part of its history.
  const auto hidden = hidden_value(config.own_problems() / id);
  if (hidden && hidden != hidden_value(folder.path()))
    set_problem_key(folder.path(), "hidden", *hidden);
  const FileList files = list_files(folder.path(), linked);
  ProblemVersion version{.author = person_of(caller.actor), .owner = latest.owner};
  version.summary =
      fmt::format("restored version {}, which {}", number,
                  changes_in_words(file_changes(read_manifest(config, latest.manifest), files)));
  version = log->add(version, folder.path(), files);
  log.reset();
  const bool had_passed = earlier.state == ProblemVersion::State::passed;
  const JobId job =
      start_check(caller, version, had_passed ? Rigour::no_faults : Rigour::new_faults);
  return {version.number, job, version.id != latest.id};
}

SavedVersion check_again(const Caller& caller, const std::string& id) {
  const ProblemVersion latest = history_of(caller, id, 1).versions.front();
  require_check_slot(caller);
  return {latest.number, start_check(caller, latest, Rigour::new_faults), false};
}

void require_no_upload(const Caller& caller, const std::string& id) {
  if (has_job_on(caller.database(), id, "import"))
    throw InputError("an upload of {} is still being checked; send this again in a moment", id);
}

void require_whole_folder(const Config& config, const std::string& id) {
  const fs::path folder = config.own_problems() / id;
  if (fs::is_symlink(folder))
    throw InputError("{} is a link to a folder elsewhere, so it is changed where it lies", id);
  if (fs::exists(folder)) check_folder(folder, {unlimited, std::numeric_limits<int>::max()});
}

std::vector<FailingProblem> failing_problems(const Caller& caller) {
  std::vector<std::string> ids = unfinished_problems(caller);
  for (const VisibleProblem& entry : problems_for(caller, &ProblemCapabilities::change))
    ids.push_back(entry.problem->id);
  std::ranges::sort(ids);
  std::vector<FailingProblem> failing;
  for (const std::string& id : ids) {
    for (const ProblemVersion& latest : list_versions(caller.database(), id, {.limit = 1})) {
      const std::vector<std::string> faults = latest.checks.all_faults();
      if (!faults.empty()) failing.push_back({id, faults.front()});
    }
  }
  return failing;
}

std::vector<StaleWork> stale_work(const Caller& caller, const std::string& id) {
  require_editor(caller, id);
  Staleness staleness(caller.config(), caller.catalog());
  std::map<EventId, StaleWork> by_event;
  for (SubmissionFilter filter{.problem = id};;) {
    std::vector<Report> page = list_submissions(caller.database(), filter);
    if (page.empty()) break;
    filter.after = page.back().id;
    for (Report& report : page) {
      // A teacher's own tries at their problem are nobody's grade.
      if (!report.to && report.author == person_of(caller.actor) && !is_admin(caller.actor))
        continue;
      staleness.mark(report);
      if (!report.stale) continue;
      StaleWork& work = by_event[report.to ? report.to->id : practice_event];
      work.to = report.to;
      ++work.count;
    }
  }
  std::vector<StaleWork> all;
  StaleWork rest;
  for (const auto& [event, work] : by_event) {
    const EventCapabilities may = work.to ? capabilities(caller, *work.to) : EventCapabilities();
    if (may.change) {
      all.push_back(work);
    } else if (!may.manage) {
      // The others are in an archived course, and are final.
      rest.count += work.count;
    }
  }
  if (rest.count > 0) all.push_back(rest);
  return all;
}

}  // namespace grader::app
