#pragma once

#include <string>
#include <vector>

namespace grader::testing {

/// The routes, as "METHOD PATTERN", that are tried with each role of a course.
std::vector<std::string> routes_tried_by_course_role();

/// Likewise, those of an assignment's teams and of exams.
std::vector<std::string> routes_of_teams_and_exams();

/// Likewise, those on a whole class's work.
std::vector<std::string> review_routes_tried();

}  // namespace grader::testing
