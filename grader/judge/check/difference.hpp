#pragma once

#include "base/fd.hpp"
#include "checkers/checker.hpp"
#include "model/report.hpp"

namespace grader {

/// Returns both texts around the place where a checker found them to differ, with a summary of the
/// difference that a beginner can read.
Difference difference_between(const Fd& output, const Fd& answer, checkers::Mismatch at);

}  // namespace grader
