#include "app/problems/assignment_limits.hpp"

#include <algorithm>

#include "app/courses/confinement.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "store/assigned_problems.hpp"
#include "store/assignments.hpp"
#include "store/events.hpp"
#include "store/exams.hpp"
#include "store/submissions.hpp"

namespace grader::app {
namespace {

void tighten(AssignmentLimits& limits, const Assignment& assignment, bool opened, bool earns) {
  const Policy& policy = assignment.event.policy;
  limits.has_unopened |= !opened;
  limits.has_tries |= policy.tries.has_value();
  limits.uses_own_feedback |= !policy.feedback;
  // An exam shows hidden tests only if it says so itself, whatever its problems do.
  const Feedback most = policy.duration ? Feedback::samples : Feedback::full;
  limits.set_feedback = std::max(limits.set_feedback, policy.feedback.value_or(most));
  if (opened && earns && policy.tries && (!limits.fewest_tries || *policy.tries < limits.tries)) {
    limits.fewest_tries = assignment.ref();
    limits.tries = *policy.tries;
  }
}

std::map<std::string, AssignmentLimits> limits_by_problem(const Caller& caller, PersonId student,
                                                          const std::optional<std::string>& only) {
  std::map<std::string, AssignmentLimits> all;
  const Timestamp now = caller.arrived_at;
  for (const EventId id : assignments_of_student(caller.database(), student, only)) {
    const Assignment assignment = load_assignment(caller.database(), id, student);
    const Event& event = assignment.event;
    const Window own = window_for(event, student);
    Window longest = window_for(event, PersonId{});
    if (longest.due)
      longest.due = std::max({longest.due, own.due, latest_own_due_time(caller.database(), id)});
    if (longest.closes) {
      longest.closes =
          std::max({longest.closes, longest.due, latest_own_closing_time(caller.database(), id)});
    }
    if (event.policy.duration
            ? is_exam_over(caller, assignment)
            : penalty_at(event.policy, longest, now, assignment.late_days()) >= 100)
      continue;
    const bool opened = own.has_opened(now) && !is_sealed(caller, assignment, student);
    for (const EventProblem& problem : event.problems)
      tighten(all[problem.id], assignment, opened, assignment.may_earn(student, now));
  }
  return all;
}

/// Whether the student's team has handed in this very program for `event`. Grading it again tells
/// nothing new.
bool was_handed_in(Database& database, PersonId student, EventId event, const std::string& problem,
                   const Program& program) {
  const auto is_same_file = [](const SourceFile& one, const SourceFile& other) {
    return one.bytes == other.bytes;
  };
  for (const PersonId mate : load_participant(database, event, student).people) {
    for (const Report& report :
         list_submissions(database, {.problem = problem, .author = mate, .event = event})) {
      const Program earlier = load_program(database, report.id);
      if (earlier.language == program.language &&
          std::ranges::equal(earlier.files, program.files, is_same_file))
        return true;
    }
  }
  return false;
}

}  // namespace

Feedback AssignmentLimits::feedback(Feedback level, Feedback own) const {
  return std::max({level, set_feedback, uses_own_feedback ? own : Feedback::full});
}

std::map<std::string, AssignmentLimits> assignment_limits(const Caller& caller, PersonId student) {
  return limits_by_problem(caller, student, std::nullopt);
}

AssignmentLimits assignment_limits(const Caller& caller, PersonId student,
                                   const std::string& problem) {
  AssignmentLimits limits = limits_by_problem(caller, student, problem)[problem];
  limits.is_in_exam = running_exam(caller).has_value();
  return limits;
}

void require_within_limits(const Caller& caller, PersonId student, const EventRef& to, bool counts,
                           const std::string& problem, const Program& program) {
  const AssignmentLimits limits = assignment_limits(caller, student, problem);
  // During an exam, no other assignment can be reached.
  if (limits.is_in_exam) return;
  if (const auto& strictest = limits.fewest_tries; strictest && strictest->id != to.id) {
    if (was_handed_in(caller.database(), student, strictest->id, problem, program)) return;
    throw InputError(
        "{0} allows {1} of {2}, so {3} takes only code that you have handed in for {0}; do that "
        "first, then send the same code here",
        strictest->name, counted(limits.tries, "submission"), problem, to.name);
  }
  // Late work for an assignment is stored, unless it would be practice for one that is to come.
  if (counts || (to.is_contest() ? limits.allow_practice() : !limits.has_unopened)) return;
  throw InputError("{} is set in one of your courses, so it cannot be practised in {} for now",
                   problem, to.name);
}

}  // namespace grader::app
