#pragma once

#include <string>
#include <string_view>

#include "app/caller.hpp"
#include "contest/course.hpp"

namespace grader::app {

std::string typed_item_name(std::string_view text);

/// Two names with the same key are the same item. A key has no white space.
std::string item_key(std::string_view name);

/// Throws if two items, or an item and a problem, have one name.
void check_rubric(const Event& event);

/// Throws if a student has more points for an item than it is worth.
void check_marks(const Caller& caller, const Assignment& assignment);

/// What to ask before a rubric that has marks is changed. Empty if there is nothing to ask.
std::string rubric_question(const Event& before, const Event& after);

}  // namespace grader::app
