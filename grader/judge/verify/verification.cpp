#include "judge/verify/verification.hpp"

#include <algorithm>
#include <cmath>

#include <fcntl.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/solutions.hpp"
#include "catalog/stored_tests.hpp"
#include "judge/check/checking.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/grade.hpp"
#include "judge/run/test_case.hpp"
#include "judge/tasks/driver.hpp"
#include "judge/tests/generation.hpp"
#include "judge/tests/test_sets.hpp"
#include "judge/verify/junk.hpp"
#include "judge/verify/time_advice.hpp"

namespace grader {
namespace {

bool expects(const ReferenceSolution& reference, Verdict verdict) {
  return std::ranges::count(reference.verdicts, verdict) > 0;
}

std::string first_failure(const Grading& grading) {
  for (const TestResult& test : grading.tests) {
    if (test.verdict != Verdict::accepted)
      return fmt::format(" on {}: {}", test.name, test.message);
  }
  return grading.verdict == Verdict::compile_error
             ? ": " + harmless_line(preview(grading.message + grading.compile_log, 300))
             : "";
}

std::string fault_of(const ReferenceSolution& reference, const Grading& grading) {
  if (!expects(reference, grading.verdict)) {
    if (grading.verdict == Verdict::accepted) return "it gets through: no test catches it";

    return fmt::format("expected {}, but it gets {}{}", join(codes_of(reference.verdicts), " or "),
                       code_of(grading.verdict), first_failure(grading));
  }
  if (reference.score && std::abs(*reference.score - grading.score) > 0.01) {
    return fmt::format("expected a score of {}, but it gets {}", *reference.score, grading.score);
  }
  if (const auto& range = reference.score_range;
      range && (grading.score < range->first - 1e-4 || grading.score > range->second + 1e-4)) {
    return fmt::format("expected a score from {} to {}, but it gets {}", range->first,
                       range->second, grading.score);
  }
  return {};
}

std::string lack_of_margin(const ReferenceSolution& reference, const Grading& grading,
                           Duration slowest) {
  if (reference.is_right() && slowest * 2 >= grading.time_limit) {
    return fmt::format("it takes {}, which is not under half the limit of {}",
                       format_duration(slowest), format_duration(grading.time_limit));
  }
  return {};
}

class Verifier {
 public:
  Verifier(Judge& judge, const Problem& problem, const VerifyOptions& options)
      : judge_(judge),
        problem_(problem),
        options_(options),
        tools_(judge, problem),
        scratch_(judge.workspace.new_folder()) {}

  Verification run() {
    const std::vector<ReferenceSolution> references = reference_solutions(judge_.config, problem_);
    try {
      const TestSet set = choose_tests();
      result_.tests = set.tests.size();
      if (problem_.task.declared().has_test_code) result_.unit_tests = set.tests;
      if (problem_.generator) {
        check_determinism(set);
        if (problem_.task.declared().has_output) check_samples(set);
      } else {
        check_stored_inputs(set);
      }
      JunkFindings junk = try_checker_on_junk(tools_, set);
      result_.notes = std::move(junk.notes);
      std::ranges::move(junk.faults,
                        std::back_inserter(options_.strict ? result_.faults : result_.notes));
      grade_references(references, set);
      advise();
    } catch (const ProblemError& error) {
      result_.faults.push_back(harmless(error.what()));
    }
    return std::move(result_);
  }

 private:
  OnProgress progress_as(const std::string& step) const {
    if (!options_.on_step) return {};
    return [this, step](const Progress& now) { options_.on_step(step, now.done, now.total); };
  }

  TestSet generate_into(const std::string& name) {
    const auto question =
        result_.seed ? plan_for_seed(*result_.seed) : std::vector<std::string>{"all"};
    fs::create_directory(scratch_ / name);
    return tools_.task_runner().list_tests(tools_, question, scratch_ / name,
                                           progress_as("generating"));
  }

  TestSet choose_tests() {
    if (!problem_.generator && options_.is_draft)
      return has_stored_tests(problem_) ? stored_tests_of(problem_) : generate_into("tests");
    if (!problem_.generator) return current_tests(judge_, problem_, progress_as("preparing"));
    if (options_.exhaustive) {
      if (tools_.plan({"all"}).empty()) {
        throw InputError("{} declares no whole range: `generator all` prints nothing", problem_.id);
      }
      return generate_into("tests");
    }
    // Made afresh, so that a broken generator is noticed although the current set is good.
    result_.seed = options_.seed ? *options_.seed : current_seed(judge_.config, problem_);
    return generate_into("tests");
  }

  void check_determinism(const TestSet& set) {
    if (!result_.seed) return;
    const TestSet again = generate_into("again");
    if (again.digest == set.digest) return;
    const auto differs = std::ranges::find_if(set.tests, [&](const Test& test) {
      return !fs::exists(again.input_of(test)) ||
             read_file(again.input_of(test)) != read_file(set.input_of(test));
    });
    result_.faults.push_back(
        differs != set.tests.end()
            ? fmt::format("the generator is not deterministic: seed {} gave two versions of {}",
                          *result_.seed, differs->name)
            : "the generator's plan or the main solution's answers are not deterministic");
  }

  void check_stored_inputs(const TestSet& set) {
    for (const Test& test : set.tests) {
      if (const auto objection = tools_.objection_to(set.input_of(test), test.subtask)) {
        result_.faults.push_back(
            fmt::format("the validator refuses the test {}: {}", test.name, *objection));
      }
    }
  }

  void check_samples(const TestSet& set) {
    for (std::size_t i = 0; i < problem_.samples.size(); ++i) {
      const Test& test = set.tests[i];
      write_file(scratch_ / "sample.out", problem_.samples[i].output);
      const CheckResult check =
          check_output(tools_, set.files_of(test), Fd::open(scratch_ / "sample.out", O_RDONLY));
      if (check.accepted || problem_.samples[i].format_only) continue;
      result_.faults.push_back(
          fmt::format("the output of {} in problem.yaml is wrong: {}", test.name, check.message));
    }
  }

  VerifiedSolution grade_reference(const ReferenceSolution& reference, const TestSet& set) {
    VerifiedSolution verified{reference.name, reference.verdicts, reference.score};
    const Language& language = judge_.config.language(reference.program.language);
    if (!is_installed(language)) {
      verified.skipped = language.name + " is not installed";
      return verified;
    }
    // Going on past a failure shows every test that catches it, but only wrong answers are quick.
    const bool all_tests = !options_.exhaustive && problem_.generator &&
                           reference.verdicts == std::vector{Verdict::wrong_answer};
    const Grading grading = grade(judge_, {problem_, set, reference.program, all_tests});
    verified.verdict = grading.verdict;
    verified.score = grading.score;
    for (const TestResult& test : grading.tests) {
      verified.slowest = std::max(verified.slowest, test.cpu_time);
      if (test.verdict == Verdict::accepted || test.verdict == Verdict::skipped) continue;
      verified.caught_by.push_back(test.name);
    }
    verified.fault = fault_of(reference, grading);
    verified.needs = time_needed(reference, grading, set, verified.slowest);
    if (verified.needs)
      verified.needs = scaled(*verified.needs, 1 / time_multiplier_of(problem_, language));
    // Stored tests come from a contest that chose its own margin.
    if (verified.fault.empty() && problem_.generator && !options_.is_draft) {
      verified.fault = lack_of_margin(reference, grading, verified.slowest);
    }
    return verified;
  }

  /// A slow solution runs once more on the test that stopped it, to see how near it came.
  std::optional<Duration> time_needed(const ReferenceSolution& reference, const Grading& grading,
                                      const TestSet& set, Duration slowest) {
    const bool is_slow = reference.verdicts == std::vector{Verdict::time_limit};
    const bool is_right = expects(reference, Verdict::accepted) && grading.score == 100;
    if (grading.verdict == Verdict::accepted && (is_slow || is_right)) return slowest;
    if (!is_slow || grading.verdict != Verdict::time_limit || options_.exhaustive)
      return std::nullopt;
    const auto stopped =
        std::ranges::find(grading.tests, Verdict::time_limit, &TestResult::verdict);
    const Test& test = set.tests.at(stopped - grading.tests.begin());
    const Build build = build_solution(judge_, problem_, reference.program);
    Limits limits = limits_for(judge_.config, problem_, *build.language);
    limits.cpu_time = scaled(limits.cpu_time, slow_margin);
    const TestCase test_case{test, set.files_of(test), limits, /*provisional=*/true};
    const TestResult again = run_test(tools_, build, test_case).result;
    if (again.verdict == Verdict::time_limit) return std::nullopt;
    return again.cpu_time;
  }

  void advise() {
    std::optional<TimedSolution> right;
    std::optional<TimedSolution> slow;
    for (const VerifiedSolution& solution : result_.solutions) {
      if (solution.name.starts_with("accepted/") && solution.skipped.empty() &&
          solution.fault.empty() && solution.score < 100) {
        result_.notes.push_back(fmt::format("{} scores only {:g}", solution.name, solution.score));
      }
      if (!solution.needs) continue;
      const TimedSolution timed{solution.name, *solution.needs};
      if (solution.expected == std::vector{Verdict::time_limit}) {
        if (!slow || timed.time < slow->time) slow = timed;
      } else if (!right || timed.time > right->time) {
        right = timed;
      }
    }
    if (!right || !problem_.task.declared().runs_program) return;
    const auto [limit, reason] = advise_time_limit(problem_.time_limit, *right, slow);
    result_.advised_time_limit = limit;
    result_.notes.push_back(fmt::format("{} time limit of {}: {}",
                                        limit == problem_.time_limit ? "keep the" : "set a",
                                        format_duration(limit), reason));
  }

  void grade_references(const std::vector<ReferenceSolution>& references, const TestSet& set) {
    std::vector<VerifiedSolution> solutions(references.size());
    std::mutex one_at_a_time;
    int done = 0;
    judge_.cores.for_each(references.size(), [&](std::size_t i) {
      solutions[i] = grade_reference(references[i], set);
      const std::lock_guard lock(one_at_a_time);
      if (options_.on_solution) options_.on_solution(solutions[i]);
      if (options_.on_step)
        options_.on_step("grading", ++done, static_cast<int>(references.size()));
    });
    result_.solutions = std::move(solutions);
    const auto is_graded = [](const VerifiedSolution& solution) {
      return solution.skipped.empty();
    };
    if (!options_.is_draft && std::ranges::none_of(result_.solutions, is_graded)) {
      result_.faults.push_back(
          fmt::format("{} holds no solution that can be graded here", problem_.solutions.string()));
    }
  }

  Judge& judge_;
  const Problem& problem_;
  const VerifyOptions& options_;
  ProblemTools tools_;
  const TempFolder scratch_;
  Verification result_;
};

}  // namespace

bool Verification::passed() const {
  return faults.empty() && std::ranges::all_of(solutions, [](const VerifiedSolution& solution) {
           return solution.fault.empty();
         });
}

Verification verify_problem(Judge& judge, const Problem& problem, const VerifyOptions& options) {
  return Verifier(judge, problem, options).run();
}

}  // namespace grader
