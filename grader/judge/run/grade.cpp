#include "judge/run/grade.hpp"

#include "base/unicode.hpp"
#include "catalog/arrangement.hpp"
#include "judge/cache_entry.hpp"
#include "judge/check/custom_grader.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/test_case.hpp"
#include "judge/run/test_schedule.hpp"
#include "judge/tasks/driver.hpp"
#include "judge/tests/staleness.hpp"
#include "judge/tests/stored_set.hpp"
#include "model/codec.hpp"
#include "model/scoring.hpp"

namespace grader {
namespace {

/// A run this short is safe from any slowdown that a neighbour on another core can cause.
Limits cut_for_running_ahead(Limits limits) {
  limits.wall_time = limits.cpu_time / 2;
  limits.cpu_time /= 4;
  return limits;
}

void run_turn(ProblemTools& tools, const Build& solution, const TestSet& set, const Limits& limits,
              const TimeSlice& slice, TestSchedule& schedule, const TestSchedule::Turn& turn) {
  const TestCase like{.limits = turn.ahead ? cut_for_running_ahead(limits) : limits,
                      .provisional = turn.ahead,
                      .wants_evidence = turn.index == 0};
  const auto tests = std::span(set.tests).subspan(turn.index, turn.count);
  std::vector<TestResult> results;
  for (TestRun& run : run_tests(tools, solution, set, tests, like))
    results.push_back(std::move(run.result));
  // This comes before finish(), so that no thread that waits for this result starts another test.
  if (slice.should_yield()) schedule.abandon();
  schedule.finish(turn, std::move(results));
}

void require_unchanged(const GradeRequest& request, const Build& solution) {
  require_unchanged(request.problem, request.tests);
  if (solution.in_use) solution.in_use->require_unchanged();
}

/// The tests that earlier attempts ran, unless the problem has changed since.
std::vector<TestResult> tests_so_far(const GradeRequest& request, const std::string& fingerprint) {
  if (request.yielding.progress.empty()) return {};
  auto earlier = unpack<Grading>(request.yielding.progress);
  if (earlier.fingerprint != fingerprint) return {};
  return std::move(earlier.tests);
}

std::vector<TestResult> run_schedule(Judge& judge, const GradeRequest& request,
                                     const Build& solution, const Limits& limits,
                                     std::vector<TestResult> earlier,
                                     const OnProgress& on_progress) {
  ProblemTools tools(judge, request.problem);
  const std::vector<Test>& tests = request.tests.tests;
  // An interactor needs a core too, and a neighbour that delays it would cost the solution time.
  const std::size_t other_cores = request.problem.task.talks() ? 0 : judge.cores.count() - 1;
  TestSchedule schedule(request.problem, tools.task_runner(), tests, request.all_tests,
                        4 * other_cores, on_progress);
  schedule.resume(std::move(earlier));
  const TimeSlice slice(judge.clock, limits, request.yielding);
  // Setting a supervisor up costs about as much as several quick tests.
  judge.cores.share(std::min(other_cores, tests.size() / 4), [&](bool borrowed) {
    try {
      while (!borrowed || !judge.cores.crowded()) {
        const auto turn = schedule.next(borrowed);
        if (!turn) break;
        run_turn(tools, solution, request.tests, limits, slice, schedule, *turn);
      }
    } catch (...) {
      schedule.abandon();
      // A half-written test can break a checker, which is then no fault of the problem's.
      require_unchanged(request, solution);
      throw;
    }
  });
  require_unchanged(request, solution);
  return std::move(schedule).results();
}

/// A passed test keeps its evidence only in an accepted report, and only if it has marks to draw.
void drop_unneeded_evidence(Grading& grading) {
  for (TestResult& test : grading.tests) {
    if (test.verdict != Verdict::accepted || !test.evidence) continue;
    if (grading.verdict != Verdict::accepted || test.evidence->marks == checkers::Marks{}) {
      test.evidence.reset();
    }
  }
}

}  // namespace

Grading grade(Judge& judge, const GradeRequest& request, const OnProgress& on_progress) {
  const Cores::Busy busy(judge.cores);
  if (on_progress && request.yielding.progress.empty()) {
    on_progress({.stage = Progress::Stage::compiling,
                 .total = static_cast<int>(request.tests.tests.size())});
  }
  const Build solution =
      build_solution(judge, request.problem, request.program, {.expects_edits = true});
  const Limits limits = limits_for(judge.config, request.problem, *solution.language);
  Grading grading{.message = solution.message,
                  .compile_log = solution.log,
                  .time_limit = limits.cpu_time,
                  .memory_limit = limits.memory,
                  .test_set = request.tests.digest,
                  .fingerprint = fingerprint_of(judge.config, request.problem, *solution.language,
                                                request.tests.digest),
                  .toolchain = solution.toolchain};
  if (solution.succeeded) {
    const std::vector<std::string> mains =
        arranged(judge.config, request.problem, request.program).mains;
    if (!mains.empty()) grading.main_file = harmless_line(preview(mains.front(), 255));
    if (solution.is_made) grading.main_file = preview(solution.main_file, 255);
    grading.tests = run_schedule(judge, request, solution, limits,
                                 tests_so_far(request, grading.fingerprint), on_progress);
    if (grading.tests.size() < request.tests.tests.size()) {
      throw Yielded(
          pack(Grading{.tests = std::move(grading.tests), .fingerprint = grading.fingerprint}));
    }
  }
  ProblemTools tools(judge, request.problem);
  score_grading(request.problem, grading, custom_grader_of(tools), request.tests.tests);
  if (!solution.succeeded) grading.verdict = Verdict::compile_error;
  drop_unneeded_evidence(grading);
  grading.graded_at = judge.clock.now();
  return grading;
}

}  // namespace grader
