#include "judge/run/test_case.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/unicode.hpp"
#include "judge/check/difference.hpp"
#include "judge/run/execution.hpp"
#include "model/failure.hpp"

namespace grader {
namespace {

std::string preview_of(const Fd& file) {
  return file ? preview(file.read_at(0, evidence_size + 1), evidence_size) : "";
}

/// Some languages begin a traceback with its innermost call, and others end it so.
std::string both_ends_of_errors(const RunOutcome& outcome) {
  constexpr std::size_t half = evidence_size / 2;
  std::string_view end = outcome.last_errors;
  if (end.size() <= evidence_size) return preview(outcome.errors, evidence_size);
  end.remove_prefix(end.size() - half);
  end.remove_prefix(end.substr(0, half / 2).find('\n') + 1);
  return preview(outcome.errors, half) + '\n' + harmless(end);
}

void add_expected(const Problem& problem, const TestCase& test_case, const JudgedRun& judged,
                  Evidence& evidence) {
  const TaskKind& kind = problem.task.declared();
  // Where outputs are handed in, the answer is the solution.
  if (!kind.has_output || !(kind.runs_program || test_case.test.sample)) return;
  if (!test_case.checked || !has_one_answer(problem.checker)) return;
  const fs::path& path = judged.check ? judged.check->answer : test_case.files.answer;
  if (!fs::exists(path)) return;
  const Fd answer = Fd::open(path, O_RDONLY);
  evidence.expected = preview_of(answer);
  if (judged.check && judged.check->mismatch)
    evidence.difference = difference_between(judged.run.output, answer, *judged.check->mismatch);
}

TestRun result_of(const Problem& problem, const TestCase& test_case, JudgedRun judged) {
  auto& [run, failure, check] = judged;
  TestResult result{.name = test_case.test.name,
                    .subtask = test_case.test.subtask,
                    .sample = test_case.test.sample,
                    .verdict = Verdict::accepted,
                    .cpu_time = run.outcome.cpu_time,
                    .wall_time = run.outcome.wall_time,
                    .peak_memory = run.outcome.peak_memory};
  checkers::Marks marks;
  if (failure) {
    result.verdict = failure->verdict;
    result.message = std::move(failure->message);
  } else if (check) {
    result.verdict = check->accepted ? Verdict::accepted : Verdict::wrong_answer;
    result.credit = check->credit;
    result.message = std::move(check->message);
    marks = std::move(check->marks);
  }
  if (test_case.wants_evidence || result.verdict != Verdict::accepted) {
    result.evidence = Evidence{.input = preview_of(Fd::open(test_case.files.input, O_RDONLY)),
                               .output = preview_of(run.output),
                               .errors = both_ends_of_errors(run.outcome),
                               .marks = std::move(marks)};
    add_expected(problem, test_case, judged, *result.evidence);
  }
  return {std::move(result), std::move(run.output)};
}

}  // namespace

JudgedRun judge_run(ProblemTools& tools, const Build& solution, const TestCase& test_case) {
  return std::move(tools.task_runner().run(tools, solution, {&test_case, 1}).at(0));
}

TestRun run_test(ProblemTools& tools, const Build& solution, const TestCase& test_case) {
  return result_of(tools.problem(), test_case, judge_run(tools, solution, test_case));
}

std::vector<TestRun> run_tests(ProblemTools& tools, const Build& solution, const TestSet& set,
                               std::span<const Test> tests, const TestCase& like) {
  std::vector<TestCase> cases(tests.size(), like);
  for (std::size_t i = 0; i < tests.size(); ++i) {
    cases[i].test = tests[i];
    cases[i].files = set.files_of(tests[i]);
  }
  std::vector<JudgedRun> judged = tools.task_runner().run(tools, solution, cases);
  if (judged.empty() || judged.size() > cases.size()) {
    throw JudgeError("a run on {} tests gave {} results", cases.size(), judged.size());
  }
  std::vector<TestRun> runs;
  runs.reserve(judged.size());
  for (JudgedRun& each : judged) {
    const TestCase& test_case = cases[runs.size()];
    runs.push_back(result_of(tools.problem(), test_case, std::move(each)));
    if (tools.problem().task.declared().has_test_code)
      runs.back().result.points = test_case.test.points;
  }
  return runs;
}

void write_answer(ProblemTools& tools, const TestFiles& files) {
  if (!tools.problem().task.declared().has_output) return write_file(files.answer, "");
  const Config& config = tools.judge().config;
  const Build& solution = tools.main_solution();
  Limits limits = limits_for(config, tools.problem(), *solution.language);
  limits.wall_time = std::max(limits.wall_time, config.helper_limits.wall_time);
  const JudgedRun judged =
      judge_run(tools, solution, {.files = files, .limits = limits, .checked = false});
  if (judged.failure) {
    tools.fail(fmt::format("on {}, the main solution", files.input.filename().string()),
               *judged.failure, judged.run.outcome);
  }
  write_file(files.answer, judged.run.output);
}

}  // namespace grader
