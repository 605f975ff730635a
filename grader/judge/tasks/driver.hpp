#pragma once

#include "catalog/config.hpp"
#include "judge/judge.hpp"
#include "model/problem.hpp"

namespace grader {

/// What a solution of one file is called beside a driver, without the extension.
std::string solution_name_of(const Task& task);

/// The solution as it is compiled: with the files that the problem puts beside it.
Program with_driver(const Config& config, const Problem& problem, Program solution);

/// Builds the solution with its driver. One in a language that the problem cannot run counts as not
/// compiling.
Build build_solution(Judge& judge, const Problem& problem, const Program& solution,
                     BuildOptions options = {});

}  // namespace grader
