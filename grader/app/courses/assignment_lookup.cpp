// Finding the assignments that a caller may see. assignments.cpp changes them.

#include "app/courses/assignments.hpp"
#include "app/courses/confinement.hpp"
#include "app/courses/courses.hpp"
#include "app/permissions.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "contest/exam.hpp"
#include "store/assignments.hpp"
#include "store/courses.hpp"
#include "store/events.hpp"

namespace grader::app {
namespace {

/// Drops those that have not opened for the caller, and the marks that are not released.
void keep_what_students_see(const Caller& caller, std::vector<Assignment>& assignments) {
  const PersonId student = person_of(caller.actor);
  std::erase_if(assignments, [&](const Assignment& assignment) {
    return !window_for(assignment.event, student).has_opened(caller.arrived_at);
  });
  for (Assignment& assignment : assignments) {
    withhold_marks(assignment);
    if (is_sealed(caller, assignment, student)) seal(assignment.event);
  }
}

}  // namespace

void withhold_marks(Assignment& assignment) {
  if (assignment.released) return;
  assignment.event.adjustments.clear();
  assignment.event.marks.clear();
}

std::vector<Assignment> visible_assignments(const Caller& caller, const Membership& membership) {
  if (capabilities(membership).see_work) {
    return list_assignments(caller.database(), membership.course);
  }
  const auto exam = running_exam(caller);
  auto assignments =
      exam ? std::vector{exam->assignment}
           : list_assignments(caller.database(), membership.course, require_user(caller.actor).id);
  keep_what_students_see(caller, assignments);
  return assignments;
}

std::pair<std::string, std::string> split_path(const std::string& path) {
  const std::size_t slash = path.find('/');
  if (slash == std::string::npos) {
    throw NotFound("\"{}\" is no assignment; write COURSE/NAME, as in cs101/week1",
                   preview(path, 100));
  }
  return {path.substr(0, slash), path.substr(slash + 1)};
}

Assignment find_assignment(const Caller& caller, const std::string& path, EventRight right) {
  const auto [course, name] = split_path(path);
  const Membership membership = find_course(caller, course);
  require(membership, right);
  std::vector<std::string> names;
  for (Assignment& assignment : visible_assignments(caller, membership)) {
    if (lowercase(assignment.name) == lowercase(name)) return std::move(assignment);
    names.push_back(assignment.name);
  }
  throw NotFound("{} has no assignment \"{}\"{}", membership.course.name, preview(name, 100),
                 suggestion(name, names));
}

Assignment find_assignment(const Caller& caller, EventId id, EventRight right) {
  const Membership membership = find_course(caller, load_event_ref(caller.database(), id).course);
  require(membership, right);
  if (capabilities(membership).see_work) return load_assignment(caller.database(), id);
  std::vector own{load_assignment(caller.database(), id, person_of(caller.actor))};
  keep_what_students_see(caller, own);
  const auto exam = running_exam(caller);
  if (own.empty() || (exam && exam->assignment.id != id))
    throw NotFound("{} has no such assignment", membership.course.name);
  return std::move(own.front());
}

const EventProblem& problem_in(const Assignment& assignment, const std::string& id) {
  std::vector<std::string> ids;
  for (const EventProblem& problem : assignment.event.problems) {
    if (problem.id == sealed_problem)
      throw NotFound("{} is an exam, which is closed to you outside your time", assignment.path());
    if (problem.id == id) return problem;
    ids.push_back(problem.id);
  }
  throw NotFound("{} has no problem \"{}\"; it has {}", assignment.path(), preview(id, 100),
                 join(ids, ", "));
}

}  // namespace grader::app
