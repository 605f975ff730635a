#include <algorithm>

#include <fcntl.h>
#include <fmt/core.h>

#include "base/files.hpp"
#include "catalog/test_setup.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/memory_check.hpp"
#include "judge/run/repetition.hpp"
#include "judge/run/scratch.hpp"
#include "judge/tasks/task.hpp"

namespace grader {
namespace {

/// For a test with files or arguments, in a problem that sets no `scratch`.
constexpr Bytes usual_scratch = 64 * mib;

const std::vector<std::string>& arguments_for(const Task& task, const Test& test) {
  return test.setup.args.empty() ? task.args : test.setup.args;
}

ScratchRun start_batch(ProblemTools& tools, const Build& solution, const TestCase& test_case,
                       RunRequest& request) {
  const Task& task = tools.problem().task;
  const TestSetup& setup = test_case.test.setup;
  if (task.scratch > 0 || setup != TestSetup{}) {
    request.limits.files = task.scratch > 0 ? task.scratch : usual_scratch;
    std::vector<SourceFile> given;
    given.reserve(test_case.files.given.size());
    for (const auto& [name, file] : test_case.files.given) given.push_back({name, read_file(file)});
    return run_in_scratch(tools.judge(), request, given, setup.expected);
  }
  // The build's own folder is shared, and named files are put in the working folder.
  const auto copy = task.files == NamedFiles{} ? nullptr : tools.build_copies().borrow(solution);
  if (copy) request.folder = copy->folder();
  return {test_case.provisional ? run_undisturbed(tools.judge().runner, request)
                                : run_fairly(tools.judge(), request)};
}

std::optional<Failure> failure_expecting(int exit_code, RunOutcome outcome, const Limits& limits,
                                         const Language& language) {
  auto* exited = std::get_if<Exited>(&outcome.end);
  if (exit_code == 0 || exited == nullptr) return failure_of(outcome, limits, language);
  const int got = exited->code;
  if (got == exit_code) exited->code = 0;
  std::optional<Failure> failure = failure_of(outcome, limits, language);
  if (got == exit_code || (failure && failure->verdict != Verdict::runtime_error)) return failure;
  if (!failure) failure = Failure{Verdict::wrong_answer, "exit code 0"};
  failure->message = fmt::format("expected exit code {}, got {}", exit_code, failure->message);
  return failure;
}

/// Opens a regular file that the program left. It follows no link, since the program could have
/// renamed the links to named files.
Fd file_left_in(const fs::path& folder, const fs::path& name) {
  fs::path path = folder;
  for (const fs::path& part : name) {
    if (fs::is_symlink(path /= part)) return {};
  }
  return fs::is_regular_file(path) ? Fd::open(path, O_RDONLY) : Fd();
}

/// A file that is wrong takes the place of the output, so that the report shows it.
void check_expected_files(ProblemTools& tools, const TestCase& test_case, const ScratchRun& ran,
                          JudgedRun& judged) {
  for (const auto& [name, expected] : test_case.files.expected) {
    if (!judged.check->accepted) return;
    Fd file = file_left_in(ran.folder->path(), name);
    if (!file) {
      judged.check = CheckResult{.message = fmt::format("the file {} was not written", name)};
      return;
    }
    CheckResult check =
        check_output(tools, {test_case.files.input, expected}, file, test_case.test);
    if (check.accepted && check.credit >= judged.check->credit) continue;
    check.message = fmt::format("in the file {}: {}", name, check.message);
    judged.check = std::move(check);
    judged.run.output = std::move(file);
  }
}

JudgedRun judge_batch(ProblemTools& tools, const Build& solution, const TestCase& test_case) {
  const Task& task = tools.problem().task;
  RunRequest request = request_for(solution, test_case.limits, arguments_for(task, test_case.test));
  request.input = test_case.files.input;
  request.files = task.files;
  ScratchRun ran = start_batch(tools, solution, test_case, request);
  JudgedRun judged{std::move(ran.result)};
  judged.failure = failure_expecting(test_case.test.setup.exit_code, judged.run.outcome,
                                     request.limits, *solution.language);
  if (judged.failure || !test_case.checked) return judged;
  judged.check = check_output(tools, test_case.files, judged.run.output, test_case.test);
  if (!judged.check->accepted && !task.files.output.empty() && judged.run.output.size() == 0) {
    judged.check->message = "nothing was written to " + task.files.output;
  }
  check_expected_files(tools, test_case, ran, judged);
  return judged;
}

bool went_wrong(const JudgedRun& judged) {
  return judged.failure || (judged.check && !judged.check->accepted);
}

/// Runs the checked build, which must pass the test too. Otherwise a Makefile could offer a program
/// that does nothing for the check.
void check_memory(ProblemTools& tools, const CheckedBuild& checked, TestCase test_case,
                  JudgedRun& judged) {
  test_case.limits = limits_for_memory_check(test_case.limits);
  const JudgedRun again = judge_batch(tools, checked.build, test_case);
  if (auto fault = memory_fault_in(tools.judge(), checked, again.run.outcome)) {
    // A wrong answer matters more than a leak, but a misuse may be its cause.
    if (!went_wrong(judged) || !fault->is_leak)
      judged.failure = Failure{Verdict::runtime_error, std::move(fault->message)};
  } else if (went_wrong(judged)) {
    return;
  } else if (went_wrong(again)) {
    const bool timed_out = again.failure && again.failure->verdict == Verdict::time_limit;
    judged.failure = Failure{timed_out ? Verdict::time_limit : Verdict::runtime_error,
                             "passes, but not with memory checks: " +
                                 (again.failure ? again.failure->message : again.check->message)};
  } else if (!ended_without_leaks(again.run.outcome)) {
    judged.failure =
        Failure{Verdict::runtime_error,
                "ended before leaks could be looked for; return from main, or call exit"};
  }
  if (judged.failure) judged.check.reset();
}

}  // namespace

JudgedRun run_batch(ProblemTools& tools, const Build& solution, const TestCase& test_case) {
  JudgedRun judged = judge_batch(tools, solution, test_case);
  const bool hit_limit = judged.failure && judged.failure->verdict != Verdict::runtime_error;
  if (solution.checked && !hit_limit) check_memory(tools, *solution.checked, test_case, judged);
  if (const auto& args = test_case.test.setup.args; !args.empty() && went_wrong(judged)) {
    (judged.failure ? judged.failure->message : judged.check->message) +=
        fmt::format(" (arguments: {})", arguments_in_words(args));
  }
  return judged;
}

}  // namespace grader
