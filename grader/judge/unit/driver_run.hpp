#pragma once

#include <optional>
#include <span>

#include "base/error.hpp"
#include "catalog/frameworks.hpp"
#include "judge/problem_tools.hpp"
#include "judge/unit/events.hpp"

namespace grader {

/// A listed test keeps its driver's id and its file in `checker_flags`, followed by its
/// TestEnd::needs.
inline const std::string& driver_id_of(const Test& test) {
  return test.checker_flags.at(0);
}
inline const std::string& file_of(const Test& test) {
  return test.checker_flags.at(1);
}

/// Whether the framework is installed on this machine, or has its own files among a problem's
/// `tests`.
bool is_installed(const Framework& framework, const std::vector<SourceFile>& tests = {});
/// Throws JudgeError unless is_installed().
void require_installed(const Framework& framework, const std::vector<SourceFile>& tests);
/// "pytest is not installed; …"
std::string not_installed(const Framework& framework);

/// Solutions would share the tests' process, and so could read a hidden test in a shown test's
/// file.
class ExposedHiddenTest : public ProblemError {
  using ProblemError::ProblemError;
};

enum class DriverMode {
  list,   ///< Tells which tests there are.
  learn,  ///< Runs the main solution, which is allowed everything.
  grade,
};

struct DriverRun {
  DriverEvents events;
  RunOutcome outcome;  ///< The solution's.
  /// Why the run ended before the driver was done, or which limit it passed.
  std::optional<Failure> failure;
};

/// Starts the problem's framework once, on `tests`, which are all shown or all hidden. Throws
/// JudgeError if the framework itself fails.
DriverRun run_driver(ProblemTools& tools, const Build& solution, DriverMode mode,
                     std::span<const Test> tests, const Limits& limits);

}  // namespace grader
