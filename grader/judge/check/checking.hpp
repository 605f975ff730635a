#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checkers/checker.hpp"
#include "judge/problem_tools.hpp"

namespace grader {

struct CheckResult {
  bool accepted = false;
  double credit = 0;
  std::string message;  ///< One harmless line.
  checkers::Marks marks;
  fs::path answer;  ///< What the output was compared with, if only that is right.
  std::optional<checkers::Mismatch> mismatch;
};

bool needs_answer(const CheckerSpec& checker);

/// Whether a test's answer is the only right output. A program of the problem's may take others.
inline bool has_one_answer(const CheckerSpec& checker) {
  return !checker.program && needs_answer(checker);
}

/// Returns a digest that changes whenever the checker or the kind of task might give another
/// verdict. It is part of stored fingerprints, so it must stay the same for a problem that has not
/// changed.
std::string identity_of(const CheckerSpec& checker, const Task& task);

std::vector<std::string> flags_for(const CheckerSpec& checker, const Test& test);

/// Runs a built-in checker, which needs no sandbox. Throws checkers::BadTask.
CheckResult check_in_process(const CheckerSpec& checker, const TestFiles& files, const Fd& output,
                             const Test& test = {});

/// Runs the problem's checker. Its own failure is a ProblemError.
CheckResult check_output(ProblemTools& tools, const TestFiles& files, const Fd& output,
                         const Test& test = {});

}  // namespace grader
