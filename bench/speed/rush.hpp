#pragma once

#include <functional>
#include <string>
#include <vector>

#include "timing.hpp"

namespace grader::bench {

struct RushedSolution {
  fs::path path;
  bool is_wrong = false;
  std::size_t tests = 0;  ///< How many are run for it, by the grader and plainly.
  std::function<void()> build_and_run;
};

/// One `submit` of them all, against building and running them plainly on every core. Half of the
/// plain work comes before and half after, so that a drift in the machine's speed cancels out.
/// Throws unless each gets its verdict from its number of tests.
Figure time_rush(const testing::Grader& grader, const std::string& problem,
                 const std::vector<RushedSolution>& solutions);

/// Searches and diagnoses follow the verdicts, but `submit` would wait for them.
inline constexpr const char* verdicts_only = "search_time: 0 s\ndiagnosis_time: 0 s\n";

}  // namespace grader::bench
