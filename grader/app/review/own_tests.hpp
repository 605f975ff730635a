#pragma once

// Trying a solution with no problem: on tests that lie beside it, or on a generator's inputs.

#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "app/review/stressing.hpp"
#include "model/problem.hpp"
#include "model/stress.hpp"
#include "model/trial.hpp"

namespace grader::app {

/// The settings that would otherwise come from a problem. Each is as it was typed, or empty for the
/// default.
struct OwnRules {
  std::string time_limit;
  std::string comparison;
};

/// A problem that has only limits and a comparison, and is stored nowhere.
Problem problem_of_rules(const OwnRules& rules);

struct OwnTrial {
  Trial trial;  ///< With a diagnosis of its first failure.
  std::vector<std::string> notes;
};

/// Runs `program`, which was read from `path`, on the tests beside that, or else on `input`.
OwnTrial try_on_tests_beside(const Caller& caller, const Problem& rules, const fs::path& path,
                             const Program& program, const std::optional<std::string>& input);

/// `generator` gets 1, 2, 3 and so on as its argument, and prints an input.
StressResult stress_with_generator(const Caller& caller, Problem rules, const Program& generator,
                                   const StressRequest& request);

}  // namespace grader::app
