#pragma once

#include <functional>

#include "judge/judge.hpp"
#include "model/mutants.hpp"
#include "model/problem.hpp"

namespace grader {

/// The main solution, or else the first right one. Throws InputError if there is none, or if its
/// language has no edits.
Program solution_to_mutate(const Config& config, const Problem& problem);

/// Grades small changes to a right solution, for up to two minutes. It calls `may_go_on` before
/// each build and run, and ends with what it has if that returns false.
Mutants find_mutants(Judge& judge, const Problem& problem, const TestSet& tests,
                     const Program& solution, const std::function<bool()>& may_go_on);

}  // namespace grader
