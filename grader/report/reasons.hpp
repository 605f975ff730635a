#pragma once

// Why a grade is what it is, in the words that students and staff both read.

#include <cstddef>
#include <string>
#include <vector>

#include "contest/course.hpp"

namespace grader {

/// Why a student has these points for the assignment's problem at `column`.
std::string reason_for_points(const Assignment& assignment, const Standing& row,
                              std::size_t column);

/// Says how many late days the assignment took, and whether it is dropped. Empty if neither
/// applies.
std::string reason_for_assignment(const Standing& row);

/// How a category's assignments add up.
std::string reason_for_category(const Category& category);

/// Empty if the course has no late days.
std::string reason_for_late_days(const Course& course, const GradeLine& line);

/// For staff: the rules that do not fit together and the marks that are missing, and what follows.
std::vector<std::string> rule_notes(const Gradebook& book);

}  // namespace grader
