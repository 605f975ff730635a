#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "judge/judge.hpp"
#include "model/problem.hpp"
#include "model/test_set.hpp"

namespace grader {

/// The problem's current test set. It is generated first if there is none, or the problem's
/// programs changed; if that fails with a ProblemError, an earlier set that still fits is kept.
TestSet current_tests(Judge& judge, const Problem& problem, const OnProgress& on_progress = {});

/// Generates a set, or reads the stored tests again, and makes that the current one. If it throws,
/// nothing has changed.
TestSet regenerate_tests(Judge& judge, const Problem& problem, std::uint64_t seed,
                         const OnProgress& on_progress = {});

/// Returns the tests for TrialRequest::stored_tests: none if the problem has a generator, which is
/// not run.
TestSet stored_tests_for_trial(Judge& judge, const Problem& problem);

/// The digest of the current set. Nothing if one would have to be generated first.
std::optional<std::string> current_digest(const Config& config, const Problem& problem);

/// Like current_digest(), but reads no stored test: those count as they were when they were last
/// read.
std::optional<std::string> recorded_digest(const Config& config, const Problem& problem);

std::uint64_t current_seed(const Config& config, const Problem& problem);

/// An unpredictable seed, short enough to type.
std::uint64_t random_seed();

}  // namespace grader
