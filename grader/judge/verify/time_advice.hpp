#pragma once

#include <optional>
#include <string>

#include "base/units.hpp"

namespace grader {

/// A slow solution should need at least this many times the limit.
inline constexpr double slow_margin = 1.5;

struct TimedSolution {
  std::string name;
  Duration time{};  ///< The time of its slowest test, divided by its language's multiplier.
};

struct TimeAdvice {
  Duration limit{};
  std::string reason;
};

/// A limit of at least twice the time of the slowest right solution, which the quickest slow one
/// passes by `slow_margin`. It is `current` if that will do. `slow` is nothing if none came near.
TimeAdvice advise_time_limit(Duration current, const TimedSolution& right,
                             const std::optional<TimedSolution>& slow);

}  // namespace grader
