#include "app/capabilities.hpp"

#include <algorithm>
#include <optional>

#include "app/contests/admission.hpp"
#include "app/contests/contests.hpp"
#include "app/courses/confinement.hpp"
#include "app/courses/courses.hpp"
#include "app/events.hpp"
#include "app/permissions.hpp"
#include "app/problems/problems.hpp"
#include "store/assignments.hpp"

namespace grader::app {
namespace {

using May = EventCapabilities;

May course_capabilities(CourseRole role, bool archived) {
  const bool staff = role != CourseRole::student;
  const bool teacher = role == CourseRole::teacher;
  return {.read = true,
          .hand_in = !archived,
          .see_work = staff,
          .mark = staff && !archived,
          .change = teacher && !archived,
          .manage = teacher};
}

std::optional<Membership> membership_in(const Caller& caller, CourseId course) {
  for (Membership& membership : visible_courses(caller)) {
    if (membership.course.id == course) return std::move(membership);
  }
  return std::nullopt;
}

}  // namespace

EventCapabilities capabilities(const Membership& membership) {
  return course_capabilities(membership.role, membership.course.archived);
}

EventCapabilities capabilities(const Caller& caller, const EventRef& event) {
  if (!event.is_contest()) {
    const auto membership = membership_in(caller, event.course);
    return membership ? capabilities(*membership) : May{};
  }
  const auto parts = contests_known_to(caller, {.id = event.id});
  if (parts.empty()) return {};
  return {.read = true, .hand_in = true, .see_work = parts[0].jury, .change = parts[0].jury};
}

void require(const Membership& membership, EventRight right) {
  if (capabilities(membership).*right) return;
  if (course_capabilities(membership.role, false).*right) {
    throw InputError("{} is archived, so nothing in it can change", membership.course.name);
  }
  const bool for_assistants = course_capabilities(CourseRole::assistant, false).*right;
  throw Forbidden("only the course's {} may do that",
                  for_assistants ? "teachers and assistants" : "teachers");
}

void require(const Caller& caller, const EventRef& event, EventRight right) {
  if (!event.is_contest()) return require(find_course(caller, event.course), right);
  if (capabilities(caller, event).*right) return;
  if (right == &May::mark) throw InputError("work for a contest is not marked");
  throw Forbidden("only the jury of {} may do that", event.name);
}

ContestCapabilities capabilities(const Caller& caller, const Participation& part) {
  const bool admin = is_admin(caller.actor);
  const bool is_over = part.contest.phase_at(caller.arrived_at) == Phase::over;
  return {.judge = part.jury,
          .enter = part.contest.open && !part.team && !part.jury && !is_over,
          .start_virtual =
              objection_to_virtual(caller, part).empty() && (part.team || !part.jury || admin),
          .ask = part.team.has_value(),
          .remove = admin};
}

ProblemCapabilities capabilities(const Caller& caller, const ProblemTies& ties) {
  const bool owns = is_admin(caller.actor) || ties.tenure == Tenure::owned;
  const bool uses = owns || ties.tenure == Tenure::shared || (ties.is_open && caller.actor.user);
  return {.read = uses || ties.in_event,
          .practise = uses,
          .assign = uses,
          .see_tests = owns,
          .change = owns};
}

SubmissionCapabilities capabilities(const Caller& caller, const Report& submission) {
  const auto exam = running_exam(caller);
  if (exam && exam->assignment.id != id_of(submission.to)) return {};
  const bool admin = is_admin(caller.actor);
  const PersonId person = person_of(caller.actor);
  const May event = submission.to ? capabilities(caller, *submission.to)
                                  : May{.see_work = admin, .change = admin};
  SubmissionCapabilities may{.is_own = person == submission.author,
                             .is_staff = event.see_work,
                             .see_tests = event.see_work,
                             .mark = event.mark,
                             .strike = event.change};
  const bool in_course = submission.to && !submission.to->is_contest();
  // One who has left the course is still in their team, so that their work counts for it.
  if (!may.is_own && submission.to && (event.read || !in_course)) {
    const Participant own = participant_in(caller, submission.to->id);
    may.is_own = std::ranges::count(own.people, submission.author) > 0;
  }
  if (may.is_own && !submission.to && !may.see_tests) {
    may.see_tests =
        capabilities(caller, ProblemTies{.tenure = tenure_of(caller, submission.problem)})
            .see_tests;
  }
  const auto is_kept_back = [&](EventId id) {
    return is_sealed(caller, load_assignment(caller.database(), id, person), person);
  };
  may.read = may.is_staff || (may.is_own && !(in_course && is_kept_back(id_of(submission.to))));
  return may;
}

}  // namespace grader::app
