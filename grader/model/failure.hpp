#pragma once

#include <optional>
#include <string>

#include "model/language.hpp"
#include "model/run.hpp"
#include "model/verdict.hpp"

namespace grader {

struct Failure {
  Verdict verdict = Verdict::runtime_error;
  std::string message;  ///< One harmless line, for a student.
};

/// Turns a run's facts into a verdict and a message. Returns nothing if the run ended well, so that
/// its output should be checked.
std::optional<Failure> failure_of(const RunOutcome& outcome, const Limits& limits,
                                  const Language& language);

}  // namespace grader
