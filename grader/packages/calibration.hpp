#pragma once

#include "judge/judge.hpp"
#include "packages/package.hpp"

namespace grader {

/// The limit under which right solutions are timed when a package gives none.
inline constexpr Duration timing_limit = std::chrono::seconds(30);

/// Runs an adapted package's programs on `draft`, the problem as it has been written so far. It
/// settles the package's time limit, validator and main solution, and notes what fails. A checker
/// that does not work is a ProblemError, and a time limit that cannot be derived an InputError.
void calibrate_package(Judge& judge, const Problem& draft, const TestSet& tests, Package& package);

/// Lengthens the time limit for each language whose start would take much of it. A limit that was
/// set with C++ in mind may be less than a JVM needs to read one line.
void allow_for_startup(const Config& config, Package& package);

}  // namespace grader
