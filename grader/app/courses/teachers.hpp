#pragma once

#include "app/caller.hpp"

namespace grader::app {

/// Whether the caller may make problems and contests: an admin, or a teacher of a course that is
/// not archived.
bool is_teacher(const Caller& caller);

/// Throws Unidentified or Forbidden.
void require_teacher(const Caller& caller);

}  // namespace grader::app
