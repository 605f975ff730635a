#include "app/problems/versions/check_jobs.hpp"

#include <string_view>

#include <fmt/core.h>

#include "app/permissions.hpp"
#include "dispatch/kinds/activity.hpp"
#include "dispatch/service.hpp"
#include "model/codec.hpp"

namespace grader::app {
namespace {

constexpr std::string_view check_title_start = "Checks of version";

/// Subject::options of a check.
struct PendingCheck {
  std::int64_t version = 0;
  Rigour rigour = Rigour::new_faults;
};
GRADER_FIELDS(PendingCheck, version, rigour);

std::string run_version_check(const ClaimedJob& claimed, const JobMeans& means) {
  const auto pending = unpack<PendingCheck>(claimed.job.subject.options);
  Database database(means.judge.config.database_file(), means.judge.clock);
  auto version = load_version(database, pending.version);
  const std::string& problem = claimed.job.subject.problem;
  if (!version || version->problem != problem)
    throw InputError("{} was removed meanwhile", problem);
  // An earlier attempt wrote the answers into the next version, and did not get to check that.
  if (version->state == ProblemVersion::State::superseded)
    version = list_versions(database, problem, {.number = version->number + 1}).at(0);
  TeacherJudge teacher(means.judge, database, starter_of(database, claimed.job.id), problem);
  return pack_notes(check_version_now(teacher, database, *version, pending.rigour));
}

std::string run_metered_generation(const ClaimedJob& claimed, const JobMeans& means) {
  Database database(means.judge.config.database_file(), means.judge.clock);
  const Problem& problem = *claimed.problem;
  TeacherJudge teacher(means.judge, database, starter_of(database, claimed.job.id), problem.id);
  std::string notes = generate_kind.run(claimed, {teacher.judge()});
  const VersionFilter in_use{.state = ProblemVersion::State::passed, .limit = 1};
  for (const ProblemVersion& version : list_versions(database, problem.id, in_use))
    charge_tests(teacher.judge(), database, problem, version);
  return notes;
}

const JobKind version_check_kind{.name = check_kind_name,
                                 .needs = JobKind::Needs::nothing,
                                 .run = run_version_check,
                                 .accept = accept_notes,
                                 .give_up = note_failure};

}  // namespace

JobId start_check(const Caller& caller, const ProblemVersion& version, Rigour rigour) {
  if (caller.backend.place() != Backend::Place::in_daemon) {
    TeacherJudge judge(caller.backend.judge(), caller.database(), person_of(caller.actor),
                       version.problem);
    check_version_now(judge, caller.database(), version, rigour);
    return 0;
  }
  const Subject subject{.problem = version.problem,
                        .options = pack(PendingCheck{version.id, rigour})};
  return start_activity(
      caller.database(), {check_kind_name, Priority::upkeep, person_of(caller.actor), subject},
      fmt::format("{} {} of {}", check_title_start, version.number, version.problem));
}

bool is_check(const Activity& activity) {
  return activity.title.starts_with(check_title_start);
}

void require_check_slot(const Caller& caller) {
  require_short_queue(caller.database(), person_of(caller.actor), check_kind_name, 20);
}

void enable_checks(Backend& backend) {
  static const JobKind metered_generation = [] {
    JobKind kind = generate_kind;
    kind.run = run_metered_generation;
    return kind;
  }();
  backend.service().dispatcher.add_kind(version_check_kind);
  backend.service().dispatcher.add_kind(metered_generation);
}

}  // namespace grader::app
