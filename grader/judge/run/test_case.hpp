#pragma once

#include "judge/tasks/task.hpp"
#include "model/report.hpp"

namespace grader {

/// How much of an input, an output or standard error a report keeps.
inline constexpr Bytes evidence_size = 2 * kib;

struct TestRun {
  TestResult result;
  Fd output;  ///< As in JudgedRun.
};

/// Runs a solution once on `tests` of the set, each with the settings of `like`. It gives the
/// results of the first of them, and at least one.
std::vector<TestRun> run_tests(ProblemTools& tools, const Build& solution, const TestSet& set,
                               std::span<const Test> tests, const TestCase& like);

/// Runs a solution on one input and checks what it printed.
TestRun run_test(ProblemTools& tools, const Build& solution, const TestCase& test_case);

/// Like run_test(), but returns the run and the check without making a TestResult of them.
JudgedRun judge_run(ProblemTools& tools, const Build& solution, const TestCase& test_case);

/// Writes the main solution's output on `files.input` to `files.answer`; an empty file, if the kind
/// of task has no output. Throws ProblemError if the solution fails.
void write_answer(ProblemTools& tools, const TestFiles& files);

}  // namespace grader
