#pragma once

#include <functional>
#include <optional>

#include "judge/run/test_case.hpp"

namespace grader {

inline constexpr std::size_t largest_to_shrink = 4 * mib;

/// Runs the solution on one case, and returns its failure. Returns nothing if it passes.
std::optional<Counterexample> failure_on(ProblemTools& tools, const Build& solution,
                                         const TestCase& test_case);

/// Makes `input` smaller for as long as the solution fails on it as in `failure`, and the validator
/// takes it for `subtask`. `next_case` names the files to write each try to, or gives nothing to
/// stop.
void shrink_failure(ProblemTools& tools, const Build& solution, const std::string& subtask,
                    const std::function<std::optional<TestCase>()>& next_case, std::string& input,
                    Counterexample& failure);

/// Whether a counterexample should be sought after this verdict.
bool deserves_search(const Config& config, Verdict verdict);

/// Tries the generator's small inputs in order, and returns the first that gives WA or RTE. Where
/// there are none, it takes the smallest of `tests` that does, and shrinks it. All that has
/// Config::search_time. Before each run it calls `pause`, which may do more urgent work off the
/// clock, or return false to end the search.
std::optional<Counterexample> find_counterexample(Judge& judge, const Problem& problem,
                                                  const TestSet& tests, const Program& program,
                                                  const std::function<bool()>& pause = {});

}  // namespace grader
