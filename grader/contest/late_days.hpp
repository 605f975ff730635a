#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "contest/weights.hpp"

namespace grader {

/// What late days can do for one student in one assignment.
struct LateWork {
  struct Step {
    int late_days = 0;
    double total = 0;
  };

  std::size_t assignment = 0;
  bool is_extended = false;
  /// The first step spends no late days. Each later one has more days and more points.
  std::vector<Step> steps;
};

/// The step that each piece of `work`, which is in order of due time, gets.
///
/// Each takes in turn as many of the days as raise its points. Plainly done, one more day or an
/// extension could let a small assignment take the days that a large one had. So fewer are spent in
/// all, or on an extended assignment, where that gives a better grade. `shares` has the points of
/// every assignment.
std::vector<std::size_t> spend_late_days(int days, std::span<const LateWork> work,
                                         const Weights& weights, std::vector<Portion> shares);

}  // namespace grader
