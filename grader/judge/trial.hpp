#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/judge.hpp"
#include "model/problem.hpp"
#include "model/program.hpp"

namespace grader {

struct TrialRun {
  TestResult result;  ///< Always with evidence.
  Fd output;          ///< All of it, as bytes.
  /// Why the validator refuses the input. The output was then not checked.
  std::optional<std::string> objection;
};

struct Trial {
  bool compiled = false;
  std::string compile_log;
  std::string compile_message;
  std::vector<TrialRun> runs;
};

/// Runs a solution under the real limits on `input`, or else on each sample. Nothing is stored.
Trial try_solution(Judge& judge, const Problem& problem, const Program& program,
                   const std::optional<std::string>& input = std::nullopt);

}  // namespace grader
