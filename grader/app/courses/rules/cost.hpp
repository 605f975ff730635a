#pragma once

#include <string>

#include "app/caller.hpp"
#include "contest/course.hpp"

namespace grader::app {

/// What it would mean to hand in a right solution now.
struct Cost {
  double points = 0;
  double max_points = 0;
  /// The late days that it would use, besides those already spent on the assignment.
  int late_days = 0;
  std::string message;  ///< Empty if there is nothing to warn of.
};

/// Grades the student's course with and without that solution. For the student, and for staff.
Cost cost_of_handing_in(const Caller& caller, const Assignment& assignment,
                        const std::string& problem, PersonId student);

}  // namespace grader::app
