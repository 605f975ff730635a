#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/caller.hpp"
#include "app/capabilities.hpp"
#include "contest/course.hpp"

namespace grader::app {

// To a student, an assignment that has not opened is NotFound. An open one holds only their own
// extension and their released points.

/// Clears its points by hand and its rubric's marks, unless they are released.
void withhold_marks(Assignment& assignment);

/// `membership` is the caller's, from find_course() or visible_courses().
std::vector<Assignment> visible_assignments(const Caller& caller, const Membership& membership);

/// Splits COURSE/NAME. Throws NotFound if it has no such form.
std::pair<std::string, std::string> split_path(const std::string& path);

/// `path` is COURSE/NAME. Both throw unless the caller has the right in its course.
Assignment find_assignment(const Caller& caller, const std::string& path,
                           EventRight right = &EventCapabilities::read);
Assignment find_assignment(const Caller& caller, EventId id,
                           EventRight right = &EventCapabilities::read);

/// Throws NotFound unless it is one of the assignment's.
const EventProblem& problem_in(const Assignment& assignment, const std::string& id);

/// Changes some of an assignment's settings. The result is checked before it is stored.
using AssignmentEdit = std::function<void(Assignment&)>;

Assignment add_assignment(const Caller& caller, CourseId course, const std::string& name,
                          const AssignmentEdit& edit);

/// New times, penalties and points apply to earlier work too. Refused if a problem would be worth
/// less than someone's points by hand for it.
Assignment change_assignment(const Caller& caller, EventId id, const AssignmentEdit& edit);

/// Refused once anything has been handed in for it.
Assignment remove_assignment(const Caller& caller, EventId id);

/// Gives a student their own due time. With no `due`, it takes their extension back.
void extend(const Caller& caller, EventId id, PersonId student, std::optional<Timestamp> due);

}  // namespace grader::app
