#pragma once

#include <optional>
#include <string>

#include "judge/judge.hpp"
#include "judge/run/yielding.hpp"
#include "model/problem.hpp"
#include "model/test_set.hpp"
#include "model/trial.hpp"

namespace grader {

struct TrialRequest {
  const Problem& problem;
  const TestSet& stored_tests;  ///< From stored_tests_for_trial().
  const Program& program;
  std::optional<std::string> input;  ///< If missing, each sample is tried.
  /// How much of each run's output to keep, besides the preview in its evidence.
  Bytes output_kept = 0;
  Yielding yielding;
  bool checked = true;  ///< Whether the output for `input` is checked.
};

/// Runs a solution under the real limits. Nothing is stored. It yields as grade() does.
Trial try_solution(Judge& judge, const TrialRequest& request);

}  // namespace grader
