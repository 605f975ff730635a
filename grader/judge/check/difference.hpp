#pragma once

#include "base/fd.hpp"
#include "checkers/checker.hpp"
#include "model/report.hpp"

namespace grader {

/// Both texts around the place where a checker found them to differ, and in a beginner's words how.
Difference difference_between(const Fd& output, const Fd& answer, checkers::Mismatch at);

}  // namespace grader
