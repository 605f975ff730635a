#pragma once

#include <string>
#include <vector>

#include "judge/problem_tools.hpp"
#include "model/test_set.hpp"

namespace grader {

/// Fills the empty `folder` with the samples and the tests of the generator's plan for `question`,
/// on all idle cores. Each has passed the validator and the main solution; else a ProblemError.
TestSet generate_tests(ProblemTools& tools, const std::vector<std::string>& question,
                       const fs::path& folder, const OnProgress& on_progress);

/// The question that asks a generator for the tests of a seed.
std::vector<std::string> plan_for_seed(std::uint64_t seed);

/// Of the tests' names, groups and content.
std::string digest_of(const TestSet& set);

/// Writes or reads the manifest.json that lists a set's tests.
void write_manifest(const TestSet& set);
TestSet read_manifest(const fs::path& folder);

}  // namespace grader
