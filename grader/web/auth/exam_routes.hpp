#pragma once

#include "web/route.hpp"

namespace grader::web {

/// Throws Forbidden if the caller sits an exam, and is at the wrong address or asks for a route
/// that the exam does not need. So a new route is closed to them until it is listed.
void confine_to_exam(const Call& call, const Route& route);

}  // namespace grader::web
