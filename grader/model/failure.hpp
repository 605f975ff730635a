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

/// What a run's facts mean. Nothing if it ended well and its output should be checked.
std::optional<Failure> failure_of(const RunOutcome& outcome, const Limits& limits,
                                  const Language& language);

}  // namespace grader
