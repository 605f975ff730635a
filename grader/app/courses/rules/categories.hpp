#pragma once

#include <optional>
#include <string>

#include "app/caller.hpp"
#include "contest/course.hpp"

namespace grader::app {

/// Adds a category, which needs a `weight`, or changes what is given of it.
Course set_category(const Caller& caller, CourseId id, const std::string& name,
                    std::optional<double> weight, std::optional<int> drop);

/// The category's assignments are left with none.
Course remove_category(const Caller& caller, CourseId id, const std::string& name);

/// Returns the name as the course spells it. Throws InputError if it has no such category.
std::string category_named(const Course& course, const std::string& name);

}  // namespace grader::app
