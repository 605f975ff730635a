#pragma once

#include <optional>

#include "app/caller.hpp"
#include "contest/course.hpp"

namespace grader::app {

/// How far an admin or a teacher has come towards their first assignment.
struct FirstSteps {
  std::optional<Course> course;
  bool has_students = false;
  bool has_problem = false;  ///< They own a problem.
};

/// Returns nothing once the caller has an assignment. An admin also gets nothing if the judge has a
/// contest, or is in use for practice.
std::optional<FirstSteps> first_steps(const Caller& caller);

}  // namespace grader::app
