#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "judge/check/checking.hpp"
#include "judge/problem_tools.hpp"
#include "judge/tests/generation.hpp"
#include "model/failure.hpp"
#include "model/task.hpp"

// How each kind of task lists its tests and runs a solution on them. Each has a file here.
namespace grader {

struct TestCase {
  Test test;
  TestFiles files;
  Limits limits;
  bool provisional = false;     ///< The limits are cut, so a time-out is not run again.
  bool checked = true;          ///< If not, any output passes.
  bool wants_evidence = false;  ///< Keep evidence even if it passes. A failure always does.
};

/// What a solution did on one test, with its failure or else what the checker said.
struct JudgedRun {
  RunResult run;  ///< Its output may be missing, unless the kind `has_output`.
  std::optional<Failure> failure;
  std::optional<CheckResult> check;
};

struct TaskRunner {
  /// Runs the solution once, and judges the cases in order. It may stop after any of them, as when
  /// a test ends the program. The rest are then offered to another run.
  std::vector<JudgedRun> (*run)(ProblemTools&, const Build& solution, std::span<const TestCase>);
  /// How many tests from the start of the list may share a run.
  std::size_t (*tests_in_run)(std::span<const Test>) = [](auto) -> std::size_t { return 1; };
  /// Makes the tests of a problem that stores none. Each needs an input file, which reports show.
  decltype(&generate_tests) list_tests = generate_tests;
};

using RunOneTest = JudgedRun(ProblemTools& tools, const Build& solution, const TestCase& test_case);
RunOneTest run_batch, run_interactive, run_multi_pass, run_communication, run_output_only;

std::vector<JudgedRun> run_unit_tests(ProblemTools& tools, const Build& solution,
                                      std::span<const TestCase> cases);
std::size_t unit_tests_in_run(std::span<const Test> tests);
decltype(generate_tests) list_unit_tests;

template <RunOneTest* Run>
std::vector<JudgedRun> one_test(ProblemTools& tools, const Build& solution,
                                std::span<const TestCase> cases) {
  std::vector<JudgedRun> judged;
  judged.push_back(Run(tools, solution, cases.front()));
  return judged;
}

/// In the order of `task_kinds`.
inline constexpr std::array task_runners{
    TaskRunner{one_test<run_batch>},
    TaskRunner{one_test<run_interactive>},
    TaskRunner{one_test<run_multi_pass>},
    TaskRunner{one_test<run_communication>},
    TaskRunner{one_test<run_output_only>},
    TaskRunner{run_unit_tests, unit_tests_in_run, list_unit_tests},
};
static_assert(task_runners.size() == task_kinds.size());

class CheckerRun;

/// Sets up a fresh run of a checker, which lasts until the next call.
using MakeChecker = std::function<CheckerRun&()>;

/// Lets the solution talk with an interactor.
JudgedRun run_conversation(ProblemTools& tools, const Build& solution, const TestCase& test_case,
                           const MakeChecker& make_interactor);

}  // namespace grader
