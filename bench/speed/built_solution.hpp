#pragma once

#include <string>
#include <vector>

#include "timing.hpp"

namespace grader::bench {

/// The problem whose solutions are timed once they are built. It has 89 small tests.
inline constexpr const char* quick_problem = "knights-move";

fs::path accepted_solution(const std::string& name);

/// Writes the problem's tests into the grader's folder.
std::vector<fs::path> test_inputs(const testing::Grader& grader);

/// A C++ solution, as a static program and as a submission.
struct BuiltSolution {
  BuiltSolution();

  Contender bare() const;
  Contender submitted() const;

  testing::Grader grader;
  std::vector<fs::path> inputs = test_inputs(grader);
  fs::path source = accepted_solution("offsets.cpp");
  fs::path program = grader.folder() / "static";
};

}  // namespace grader::bench
