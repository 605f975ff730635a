#include "app/submissions/submitting.hpp"

#include <algorithm>
#include <functional>

#include "app/audit.hpp"
#include "app/contests/admission.hpp"
#include "app/contests/contests.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/confinement.hpp"
#include "app/courses/courses.hpp"
#include "app/events.hpp"
#include "app/people/accounts.hpp"
#include "app/permissions.hpp"
#include "app/problems/assignment_limits.hpp"
#include "app/problems/problems.hpp"
#include "base/digest.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "catalog/solution_rules.hpp"
#include "contest/exam.hpp"
#include "dispatch/control.hpp"
#include "dispatch/service.hpp"
#include "judge/build/toolchain.hpp"
#include "store/attempts.hpp"
#include "store/submission_keys.hpp"
#include "store/submissions.hpp"

namespace grader::app {
namespace {

void require_practice(const Caller& caller, const std::string& problem) {
  const VisibleProblem entry = visible_problem(caller, problem);
  if (entry.may.practise) return;
  std::vector<std::string> names(entry.events.size());
  std::ranges::transform(entry.events, names.begin(), &EventRef::name);
  throw InputError("{} is not open for practice; hand it in for {}", problem, join(names, " or "));
}

/// Throws unless the caller may say whose a solution is, or when it was made.
void require_staff(const Caller& caller, const std::optional<EventRef>& to, bool names_author) {
  if (!to) return names_author ? require_operator(caller.actor) : require_admin(caller.actor);
  if (to->is_contest() && !capabilities(caller, *to).see_work) {
    throw Forbidden("only the jury may say whose a submission is, or when it was made");
  }
  require(caller, *to, &EventCapabilities::see_work);
}

/// What a hand-in counts for. With no `event`, it is practice.
struct Destination {
  std::optional<EventRef> event;
  Policy policy;
  /// Throws unless the event takes this person's solution. False for staff, who try their own
  /// problems out, and are bound by no number of tries.
  std::function<bool(const Caller&, PersonId, const Solution&)> admit;
  bool counts = false;  ///< Work that the caller hands in now can earn points or a rank.
};

Destination contest_destination(const Caller& caller, EventId event, const std::string& problem) {
  const Participation part = find_contest(caller, event);
  const Contest& contest = part.contest;
  if (std::ranges::count(contest.problems, problem, &ContestProblem::id) == 0) {
    const ContestProblem& labelled = problem_in(part, problem);
    throw InputError("in {}, {} is the label of {}", contest.name, problem, labelled.id);
  }
  return {contest.ref(), contest.policy,
          [contest](const Caller& writer, PersonId person, const Solution& solution) {
            return admit_to_contest(writer, contest, load_user(writer.database(), person),
                                    solution.at.value_or(writer.arrived_at));
          },
          contest.phase_at(caller.arrived_at) != Phase::over};
}

Destination assignment_destination(const Caller& caller, EventId event,
                                   const std::string& problem) {
  const Assignment assignment = find_assignment(caller, event, &EventCapabilities::hand_in);
  if (was_sealed(assignment.event) && end_of_sitting(assignment.event, person_of(caller.actor)))
    refuse_sealed(caller, assignment);
  problem_in(assignment, problem);
  return {assignment.ref(), assignment.event.policy,
          [assignment](const Caller& writer, PersonId person, const Solution& solution) {
            const std::optional<Member> member =
                solution.author ? member_of(writer, assignment.course.id, person)
                                : load_member(writer.database(), assignment.course.id, person);
            if (member && member->role != CourseRole::student &&
                assignment.event.teams.contains(person)) {
              throw InputError(
                  "{} is staff now, but still in a team of {}, which this would count for; take "
                  "them out of it first",
                  member->user, assignment.path());
            }
            if (!member || member->role != CourseRole::student || solution.work_digest)
              return false;
            const Window window = window_for(assignment.event, person);
            const Timestamp time = solution.at.value_or(writer.arrived_at);
            if (!window.has_opened(time))
              throw InputError("{} has not opened by then", assignment.path());
            // What staff hand in is stored, since an extension may yet make it count.
            if (window.closes && time > *window.closes && !solution.author) {
              throw InputError("{} closed at {}, and takes no more work", assignment.path(),
                               format_local(*window.closes, window.calendar.zone));
            }
            return true;
          },
          assignment.may_earn(person_of(caller.actor), caller.arrived_at)};
}

Destination destination_of(const Caller& caller, const Handin& handin) {
  if (!handin.to) {
    require_practice(caller, handin.problem);
    return {};
  }
  return (handin.to->is_contest() ? contest_destination : assignment_destination)(
      caller, handin.to->id, handin.problem);
}

/// Throws unless the destination takes the solution.
PersonId admitted_author(const Caller& caller, const Destination& destination,
                         const std::string& problem, const Solution& solution) {
  const auto& [event, policy, admit, counts] = destination;
  if (solution.author || solution.at || solution.work_digest)
    require_staff(caller, event, solution.author.has_value());
  const Author author = solution.author ? *solution.author : require_user(caller.actor).id;
  const auto* newcomer = std::get_if<Newcomer>(&author);
  const PersonId person = newcomer != nullptr ? find_or_add_user(caller.database(), newcomer->name)
                                              : std::get<PersonId>(author);
  if (!event) return person;
  if (!policy.takes(solution.program.language)) {
    throw InputError("{} does not take {}, only {}", event->name,
                     caller.config().language(solution.program.language).name,
                     join(policy.languages, ", "));
  }
  if (!admit(caller, person, solution)) return person;
  if (tries_left(caller, event->id, policy, person, problem) == 0) {
    throw InputError("{} allows {} of {}, and none is left", event->name,
                     counted(policy.tries.value_or(0), "submission"), problem);
  }
  if (!solution.author)
    require_within_limits(caller, person, *event, counts, problem, solution.program);
  return person;
}

std::vector<SubmissionId> store_solutions(const Caller& caller, Handin& handin,
                                          const Destination& destination) {
  std::vector<SubmissionId> ids;
  for (Solution& solution : handin.solutions) {
    const PersonId author = admitted_author(caller, destination, handin.problem, solution);
    std::optional<int> limit;
    if (!solution.author) limit = caller.config().server.unfinished_submissions;
    const NewSubmission submission{handin.problem,
                                   author,
                                   std::move(solution.program),
                                   handin.all_tests,
                                   solution.at.value_or(caller.arrived_at),
                                   id_of(handin.to),
                                   solution.work_digest};
    ids.push_back(add_submissions(caller.database(), {submission}, limit).front());
    if (handin.is_private) make_private(caller.database(), ids.back());
    if (!solution.at || solution.work_digest) continue;
    audit(caller, "submission.time",
          fmt::format("handed in submission {} for {} as of {}", ids.back(),
                      load_user(caller.database(), author).name, format_timestamp(*solution.at)));
  }
  return ids;
}

std::optional<SubmissionKey> submission_key_of(const Caller& caller, const Handin& handin) {
  if (handin.key.empty() || handin.solutions.size() != 1) return std::nullopt;
  const Solution& solution = handin.solutions.front();
  Digest digest;
  digest.add(handin.problem).add(name_of(handin.to)).add(handin.all_tests ? "all" : "");
  const auto* author = solution.author ? std::get_if<PersonId>(&*solution.author) : nullptr;
  digest.add(author != nullptr ? load_user(caller.database(), *author).name : "")
      .add(solution.at.value_or(Timestamp()).time_since_epoch().count());
  digest.add(solution.program.name).add(solution.program.language);
  for (const SourceFile& file : solution.program.files) digest.add(file.name).add(file.bytes);
  return SubmissionKey{require_user(caller.actor).id, handin.key, digest.hex()};
}

}  // namespace

Author author_named(const Caller& caller, const std::optional<EventRef>& to,
                    const std::string& name) {
  require_staff(caller, to, true);
  if (to)
    return to->is_contest() ? person_named(caller, name)
                            : member_named(caller, to->course, name).id;
  if (const auto user = find_user(caller.database(), name)) return user->id;
  return Newcomer{name};
}

bool can_grade(const Caller& caller, const Language& language) {
  const Backend::Place place = caller.backend.place();
  if (place == Backend::Place::beside_daemon || is_installed(language)) return true;
  return place == Backend::Place::in_daemon &&
         std::ranges::any_of(caller.backend.service().worker_list.workers(),
                             [&](const WorkerStatus& worker) {
                               return std::ranges::count(worker.languages, language.id) > 0;
                             });
}

void require_gradable(const Caller& caller, const Program& program) {
  const Language& language = caller.config().language(program.language);
  if (!can_grade(caller, language)) require_installed(language);
}

std::vector<SubmissionId> submit(const Caller& caller, Handin handin) {
  require_known(caller.actor);
  const std::optional<SubmissionKey> key = submission_key_of(caller, handin);
  // A retry gets its id even if the same submission would be refused by now.
  if (const auto earlier = key ? submission_with(caller.database(), *key) : std::nullopt)
    return {*earlier};
  for (const Solution& solution : handin.solutions) require_gradable(caller, solution.program);
  const Destination destination = destination_of(caller, handin);
  const auto problem = caller.catalog().problem(handin.problem);
  for (const Solution& solution : handin.solutions)
    require_taken(caller.config(), *problem, solution.program);
  if (handin.will_wait && caller.backend.place() == Backend::Place::alone) {
    require_isolation(caller.backend.judge());
  }

  std::vector<SubmissionId> ids;
  // One transaction, so that two requests cannot both take the last try, or the same key.
  atomically_in_group(caller, [&](const Caller& writer) {
    if (const auto earlier = key ? submission_with(writer.database(), *key) : std::nullopt) {
      return ids.push_back(*earlier);
    }
    ids = store_solutions(writer, handin, destination);
    if (key) save_submission_key(writer.database(), *key, ids.front());
  });
  announce_work(caller);
  return ids;
}

void announce_work(const Caller& caller) {
  const Backend::Place place = caller.backend.place();
  if (place == Backend::Place::in_daemon) caller.backend.service().work_arrived.notify();
  if (place == Backend::Place::beside_daemon) DaemonLink::connect(caller.config());
}

}  // namespace grader::app
