#pragma once

#include <string>
#include <vector>

#include "app/problems/versions/editing.hpp"

namespace grader::app {

/// Makes the changes to tests and groups, and returns what it did in words. Afterwards problem.yaml
/// lists the tests, since only that gives them an order and weights.
std::vector<std::string> edit_tests(Checkout& checkout, const ProblemEdit& edit,
                                    const ProblemValues& changes, const ArchiveLimits& limits);

}  // namespace grader::app
