#pragma once

#include <string>

#include "actions/settings.hpp"
#include "app/teaching/rubrics.hpp"
#include "store/full/regrades.hpp"

namespace grader::actions {

// Rubrics and regrades: their actions, and what pages and listing commands share with those.

Actions marking_actions();
Actions regrade_actions();

Setting<Assignment> rubric_setting();

/// The names of the marking form's controls start with these.
inline constexpr const char* mark_prefix = "mark_for_";
inline constexpr const char* reuse_prefix = "reuse:";
inline constexpr const char* remove_prefix = "remove:";
/// A page's form gives, under this key, the ids of the people whom its filter takes.
inline constexpr const char* among_key = "{among}";

/// Returns the people in a section, or everyone if `section` is empty.
app::Among among_section(const Caller& caller, CourseId course, const std::string& section);

std::string mark_key(const RubricItem& item);
Values mark_values(const Assignment& assignment, PersonId student);
Values regrade_values(const Regrade& request);

Json marking_line_json(const Assignment& assignment, const app::MarkingLine& line);
Json used_comment_json(const UsedComment& comment);
Json regrade_json(const Regrade& request);

/// "12 of 180 marked. 20 have handed in nothing."
std::string marking_progress(const std::vector<app::MarkingLine>& lines);
std::string marking_state_text(const app::MarkingLine& line);
Table marking_table(const Assignment& assignment, const std::vector<app::MarkingLine>& lines);

std::string marking_url(const Assignment& assignment);
std::string marking_url(const Assignment& assignment, PersonId student);
std::string regrades_url(const Assignment& assignment);

}  // namespace grader::actions
