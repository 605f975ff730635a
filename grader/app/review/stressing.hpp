#pragma once

#include <optional>
#include <string>

#include "app/review/scope.hpp"
#include "model/stress.hpp"

namespace grader::app {

inline constexpr Duration usual_stress_time = std::chrono::seconds(10);

struct StressRequest {
  Program program;
  std::optional<Program> against;
  std::string time;  ///< As typed. Empty for the usual.
};

/// For the operator. Looks for a failing input in this process, on all cores.
StressResult stress_here(const Caller& caller, const std::string& problem,
                         const StressRequest& request);

/// The same as a job on one worker, behind verdicts. `scope` is from problem_scope().
JobId queue_stress(const Caller& caller, const Scope& scope, const StressRequest& request);

/// Throws NotFound unless the review has a result.
StressResult stress_result_of(const Review& review);

/// Reads a span from 1 s to `most`. Returns `usual` if `typed` is empty.
Duration stress_time(const std::string& typed, Duration usual, Duration most);

}  // namespace grader::app
