#include "app/courses/confinement.hpp"

#include "app/permissions.hpp"
#include "contest/exam.hpp"
#include "store/assignments.hpp"
#include "store/exams.hpp"

namespace grader::app {

std::optional<RunningExam> running_exam(const Caller& caller) {
  if (!caller.actor.user || is_admin(caller.actor)) return std::nullopt;
  const PersonId student = caller.actor.user->id;
  for (const EventId id : unfinished_exams(caller.database(), student, caller.arrived_at)) {
    Assignment exam = load_assignment(caller.database(), id, student);
    const auto end = end_of_sitting(exam.event, student);
    if (!end || !is_sitting(exam.event, student, caller.arrived_at)) continue;
    const Timestamp start = exam.event.sittings.at(student).started.value_or(*end);
    return RunningExam{std::move(exam), start, *end};
  }
  return std::nullopt;
}

void require_no_exam(const Caller& caller) {
  if (const auto exam = running_exam(caller))
    throw Forbidden("that is closed to you until you have finished {}", exam->assignment.title);
}

}  // namespace grader::app
