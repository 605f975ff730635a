#pragma once

#include <optional>
#include <string>

#include "app/caller.hpp"
#include "contest/course.hpp"

namespace grader::app {

/// Adds a category, which needs a `weight`, or changes what is given of it.
Course set_category(const Caller& caller, CourseId id, const std::string& name,
                    std::optional<double> weight, std::optional<int> drop);

/// Its assignments then have none.
Course remove_category(const Caller& caller, CourseId id, const std::string& name);

/// The course's own spelling of it. Throws InputError if there is none.
std::string category_named(const Course& course, const std::string& name);

}  // namespace grader::app
