#pragma once

#include <map>
#include <string>
#include <vector>

#include "catalog/frameworks.hpp"
#include "judge/judge.hpp"
#include "model/problem.hpp"

namespace grader {

/// Builds the solution's `files` into two programs: one with the shown tests, one with the hidden.
/// A test that does not compile with them fails alone. The log tells nothing of hidden files.
Build build_with_tests(Judge& judge, const Problem& problem, const std::vector<SourceFile>& files,
                       const BuildOptions& options);

/// One of the two programs that build_with_tests() makes.
struct TestProgram {
  fs::path path;                                ///< Missing if none of its tests can run.
  std::map<std::string, std::string> unusable;  ///< Why a file's tests were left out.
};

TestProgram test_program_in(const Build& build, bool hidden);

}  // namespace grader
