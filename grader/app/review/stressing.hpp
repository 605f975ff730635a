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

/// For the operator: in this process, on all cores.
StressResult stress_here(const Caller& caller, const std::string& problem,
                         const StressRequest& request);

/// The same as a job on one worker, behind verdicts. `scope` is from problem_scope().
JobId queue_stress(const Caller& caller, const Scope& scope, const StressRequest& request);

/// Of a review that is done.
StressResult stress_result_of(const Review& review);

/// A span of 1 s up to `most`, or `usual` if `typed` is empty.
Duration stress_time(const std::string& typed, Duration usual, Duration most);

}  // namespace grader::app
