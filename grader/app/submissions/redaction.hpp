#pragma once

#include "model/problem.hpp"
#include "model/report.hpp"

namespace grader::app {

/// What a reader with this level of feedback may see.
Report redacted(Report report, Feedback feedback);
Progress redacted(Progress progress, Feedback feedback);

/// Keeps of a diagnosis only what the source alone shows.
void drop_hints(Report& report);

/// Removes the changes that would repair the program. Students are told the line, and only staff
/// how to change it.
void drop_repairs(Report& report);

}  // namespace grader::app
