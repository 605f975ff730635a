#include "app/courses/confinement.hpp"

#include <algorithm>

#include "app/permissions.hpp"
#include "contest/exam.hpp"
#include "store/assigned_problems.hpp"
#include "store/assignments.hpp"
#include "store/exams.hpp"
#include "store/submissions.hpp"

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

bool is_exam_over(const Caller& caller, const Assignment& exam) {
  if (exam.course.archived) return true;
  const std::optional<Timestamp> usual = window_for(exam.event, {}).due;
  if (!usual || caller.arrived_at <= *usual) return false;
  const Timestamp last = latest_own_due_time(caller.database(), exam.id).value_or(*usual);
  const Duration since = caller.arrived_at - std::max(*usual, last);
  const Duration duration = exam.event.policy.duration.value_or(Duration());
  // The first test spares each request a look at every sitting of the term.
  return since > scaled(duration, largest_time_factor) + most_extra_time ||
         (since > Duration() && since > longest_added_time(caller.database(), exam.id, duration));
}

bool is_sealed(const Caller& caller, const Assignment& assignment, PersonId student) {
  const Event& event = assignment.event;
  if (!event.policy.duration) return false;
  const Timestamp now = caller.arrived_at;
  const auto end = end_of_sitting(event, student);
  // The second test is for a request that arrived just before the one that finished early.
  if (is_sitting(event, student, now) || (end && now < *end)) return false;
  if (!is_exam_over(caller, assignment)) return true;
  const SubmissionFilter own{.author = student, .limit = 1, .event = assignment.id};
  return !end && !assignment.released && list_submissions(caller.database(), own).empty();
}

std::optional<Assignment> sealed_exam_with(const Caller& caller, const std::string& problem) {
  const PersonId student = person_of(caller.actor);
  for (const EventId id : assignments_of_student(caller.database(), student, problem)) {
    Assignment exam = load_assignment(caller.database(), id, student);
    if (end_of_sitting(exam.event, student) && is_sealed(caller, exam, student)) return exam;
  }
  return std::nullopt;
}

void refuse_sealed(const Caller& caller, const Assignment& exam) {
  if (!end_of_sitting(exam.event, person_of(caller.actor)))
    throw Forbidden("{} is an exam, which is closed to you unless you have started it", exam.title);
  throw Forbidden(
      "your time for {} has ended, and your submissions and saved drafts are with the judge; its "
      "problems and your work open again when everyone's time is over",
      exam.title);
}

}  // namespace grader::app
