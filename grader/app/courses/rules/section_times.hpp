#pragma once

#include <functional>
#include <string>

#include "app/caller.hpp"
#include "contest/course.hpp"

namespace grader::app {

/// Finds a section of the course, or an empty one that still has times in the assignment. Throws
/// NotFound.
std::string section_in(const Caller& caller, const Assignment& assignment, const std::string& name);

/// Changes a section's own times, and returns them. Where it has no time of its own, the
/// assignment's holds.
Window set_section_times(const Caller& caller, EventId id, const std::string& section,
                         const std::function<void(Window&)>& edit);

}  // namespace grader::app
