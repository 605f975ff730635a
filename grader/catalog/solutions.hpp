#pragma once

#include <vector>

#include "catalog/config.hpp"
#include "model/problem.hpp"

namespace grader {

/// The solutions under Problem::solutions, the accepted ones first. Each folder there names a
/// verdict, and a comment with "expected score: N" a score; expected.yaml may say
/// otherwise for each. Throws InputError.
std::vector<ReferenceSolution> reference_solutions(const Config& config, const Problem& problem);

}  // namespace grader
