#pragma once

// Courses, assignments and grades, for scripts, spreadsheets and terminals.

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "contest/course.hpp"

namespace grader {

nlohmann::json course_json(const Course& course);
nlohmann::json member_json(const Member& member);

nlohmann::json grade_line_json(const Gradebook& book, const GradeLine& line);

/// The columns user, name, external_id, email, one for each assignment, and total. Then one
/// assignment has its problems and rubric items, and a course what its rules add.
std::string gradebook_csv(const Gradebook& book);

/// With one assignment, it has a column for each problem and rubric item.
std::string gradebook_text(const Gradebook& book, bool colour);

/// "87.5", or "" for none.
std::string format_percent(std::optional<double> percent);

/// Says that `count` submissions have no final result. Empty if there is none.
std::string unsettled_note(int count);

/// For staff: a sentence for each case of outdoes_points_by_hand().
std::vector<std::string> outdone_notes(const Gradebook& book);

}  // namespace grader
