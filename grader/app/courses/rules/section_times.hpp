#pragma once

#include <functional>
#include <string>

#include "app/caller.hpp"
#include "contest/course.hpp"

namespace grader::app {

/// One of the course's sections, or one that has times here though nobody is in it. Throws
/// NotFound.
std::string section_in(const Caller& caller, const Assignment& assignment, const std::string& name);

/// Changes a section's own times, and returns them. One that it lacks is the assignment's.
Window set_section_times(const Caller& caller, EventId id, const std::string& section,
                         const std::function<void(Window&)>& edit);

}  // namespace grader::app
