#include "model/validation.hpp"

#include <algorithm>
#include <string_view>

#include "model/codec.hpp"
#include "model/scoring.hpp"

namespace grader {
namespace {

constexpr std::size_t most_causes = 20;
constexpr Bytes longest_text = 64 * kib;
/// A config may keep 1 MiB of the log, and harmless() spells a byte with up to four.
constexpr Bytes longest_log = 5 * mib;

void demand(bool holds, std::string_view fault) {
  if (!holds) throw Malformed("the result is refused: {}", fault);
}

void validate_texts(std::initializer_list<std::string_view> texts) {
  for (const std::string_view text : texts) {
    demand(std::ssize(text) <= longest_text, "a text is too long");
  }
}

void validate_evidence(const Evidence& evidence) {
  validate_texts(
      {evidence.input, evidence.output, evidence.errors, evidence.expected.value_or("")});
  if (const auto& difference = evidence.difference) {
    for (const Excerpt* excerpt : {&difference->expected, &difference->printed})
      validate_texts({difference->summary, excerpt->before, excerpt->marked, excerpt->after});
  }
  demand(checkers::is_drawable(evidence.marks), "its marks cannot be drawn");
}

void validate_test(const TestResult& test) {
  validate_texts({test.name, test.subtask, test.message});
  demand(test.credit >= 0 && test.credit <= 1, "a test's credit is not from 0 to 1");
  demand(test.cpu_time.count() >= 0 && test.wall_time.count() >= 0 && test.peak_memory >= 0,
         "a time or a size is negative");
  demand(test.verdict != Verdict::judge_error && test.verdict != Verdict::compile_error,
         "a test has a verdict that no test can have");
  if (test.evidence) validate_evidence(*test.evidence);
}

bool is_result_of(const TestResult& result, const Test& test) {
  return result.name == test.name && result.subtask == test.subtask &&
         result.sample == test.sample && result.points.value_or(test.points) == test.points;
}

void validate_score(const Grading& grading, const Problem& problem, const TestSet& tests) {
  if (problem.score_tree && problem.score_tree->grader && !grading.tests.empty()) {
    // Only a worker runs the problem's grader.
    const SubtaskScore whole{problem.subtasks.front().name, grading.score, 100};
    return demand(grading.score >= 0 && grading.score <= 100 &&
                      grading.subtasks == std::vector{whole} &&
                      grading.verdict <= Verdict::runtime_error,
                  "its verdict or score is out of range");
  }
  Grading scored{.tests = grading.tests};
  score_grading(problem, scored, {}, tests.tests);
  if (grading.tests.empty()) scored.verdict = Verdict::compile_error;
  demand(scored.verdict == grading.verdict && scored.score == grading.score &&
             scored.subtasks == grading.subtasks && scored.counts_whole == grading.counts_whole,
         "its verdict and score do not follow from its tests");
}

}  // namespace

void validate(const Grading& grading, const Problem& problem, const TestSet& tests,
              const std::string& fingerprint) {
  demand(grading.fingerprint == fingerprint && grading.test_set == tests.digest,
         "it was graded with other tests, limits or checker");
  demand(grading.time_limit.count() > 0 && grading.memory_limit > 0, "a limit is missing");
  demand(std::ssize(grading.compile_log) <= longest_log, "the compile log is too long");
  validate_texts({grading.message, grading.toolchain, grading.main_file.value_or("")});
  demand(grading.verdict == Verdict::compile_error ||
             std::ranges::equal(grading.tests, tests.tests, is_result_of),
         "its tests are not those of the job");
  std::ranges::for_each(grading.tests, validate_test);
  validate_score(grading, problem, tests);
}

void validate(const Counterexample& counterexample) {
  demand(counterexample.verdict == Verdict::wrong_answer ||
             counterexample.verdict == Verdict::runtime_error,
         "a counterexample is neither WA nor RTE");
  validate_texts({counterexample.message});
  validate_evidence(counterexample.evidence);
}

void validate(const std::vector<Cause>& diagnosis) {
  demand(diagnosis.size() <= most_causes, "a diagnosis has too many causes");
  for (const Cause& cause : diagnosis) {
    validate_texts({cause.kind, cause.message, cause.file.value_or(""), cause.code, cause.input,
                    cause.mistake.value_or(""), cause.change.value_or("")});
    demand(cause.basis >= Cause::Basis::source && cause.basis <= Cause::Basis::hidden,
           "a cause has an unknown basis");
    demand(cause.file.has_value() == cause.line.has_value() && cause.line.value_or(1) > 0,
           "a cause names no real line");
  }
}

void validate(const Progress& step) {
  demand(step.stage >= Progress::Stage::generating && step.stage <= Progress::Stage::testing,
         "a step has an unknown stage");
  demand(step.done >= 0 && step.done <= step.total, "a step is out of range");
  if (step.test) validate_test(*step.test);
}

void validate(const Trial& trial) {
  demand(std::ssize(trial.compile_log) <= longest_log, "the compile log is too long");
  validate_texts({trial.compile_message});
  validate(trial.diagnosis);
  for (const TrialRun& run : trial.runs) {
    validate_test(run.result);
    validate_texts({run.objection.value_or("")});
  }
}

void validate(const RunReport& report, const RunOrder& order) {
  demand(std::ssize(report.compile_log) <= longest_log, "the compile log is too long");
  validate_texts({report.compile_message});
  demand(report.cases.size() == (report.compiled ? order.cases.size() : 0),
         "its inputs are not those of the job");
  Bytes printed = 0;
  for (const CaseResult& result : report.cases) {
    validate_test({.verdict = result.verdict,
                   .cpu_time = result.cpu_time,
                   .wall_time = result.wall_time,
                   .peak_memory = result.peak_memory,
                   .message = result.message});
    const Bytes size = std::ssize(result.output) + std::ssize(result.errors);
    demand(size <= (printed < run_output_budget ? order.limits.output + order.limits.errors : 0),
           "an output is too long");
    printed += size;
  }
}

void validate(const RunOrder& order) {
  const Limits& limits = order.limits;
  const auto within = [](auto value, auto most) {
    return value > decltype(value){} && value <= most;
  };
  const Duration longest = std::chrono::hours(1);
  if (!within(std::ssize(order.cases), most_run_cases) || !within(limits.cpu_time, longest) ||
      !within(limits.wall_time, longest) || !within(limits.memory, 1024 * gib) ||
      !within(limits.output, most_run_output) || !within(limits.errors, mib) ||
      !within(limits.threads, 1024) || limits.files != 0 || limits.any_address_space) {
    throw Malformed("a limit that came with a run is out of range");
  }
}

}  // namespace grader
