#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "judge/judge.hpp"
#include "judge/run/build_copies.hpp"
#include "model/failure.hpp"
#include "model/problem.hpp"
#include "model/test_set.hpp"

namespace grader {

/// One line of a generator's plan.
struct PlannedTest {
  Test test;
  std::vector<std::string> arguments;
};

/// A problem's own programs, each built when it is first needed. Whatever goes wrong with one is a
/// ProblemError. Safe for several threads.
class ProblemTools {
 public:
  ProblemTools(Judge& judge, const Problem& problem);

  Judge& judge() const { return judge_; }
  const Problem& problem() const { return problem_; }
  const TaskRunner& task_runner() const;

  /// Builds all of the problem's programs now, in parallel.
  void build_all();
  /// Returns the build of `program`, which must be one of own_programs().
  const Build& built(const Program& program);
  const Build& main_solution() { return required(problem_.main_solution, "main solution"); }
  const Build& checker() { return required(problem_.checker.program, "checker"); }
  BuildCopies& build_copies() { return build_copies_; }

  /// Asks the generator for a plan: {"plan", SEED}, {"small"} or {"all"}.
  std::vector<PlannedTest> plan(const std::vector<std::string>& question);
  void write_input(const PlannedTest& planned, const fs::path& input);
  Fd run_generator(const std::vector<std::string>& arguments);

  /// Why the validator refuses the input. Nothing if it is valid, or there is no validator.
  /// It is told the subtask, if the input has one.
  std::optional<std::string> objection_to(const fs::path& input, const std::string& subtask = {});

  /// Whether the validator accepts the input with exit code 42, and not with 0.
  bool validates_as_icpc(const fs::path& input);

  /// Throws the ProblemError for a failed run of one of the programs, which `what` names.
  [[noreturn]] void fail(std::string_view what, const Failure& failure,
                         const RunOutcome& outcome) const;

 private:
  struct LazyBuild {
    std::mutex mutex;
    std::optional<Build> build;
  };

  std::string_view role_of(const Program& program) const;
  const Build& required(const std::optional<Program>& program, std::string_view role);
  const Build& generator() { return required(problem_.generator, "generator"); }
  const Build& validator() { return required(problem_.validator, "validator"); }
  RunResult run_validator(const fs::path& input, const std::string& subtask);

  Judge& judge_;
  const Problem& problem_;
  std::map<const Program*, LazyBuild> builds_;
  BuildCopies build_copies_{judge_.workspace};
};

}  // namespace grader
