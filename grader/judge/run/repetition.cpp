#include "judge/run/repetition.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "judge/run/run_lock.hpp"

namespace grader {
namespace {

constexpr int most_fair_runs = 3;
/// A run goes on this far past its CPU limit, to learn whether it was a near miss.
constexpr double near_miss = 1.1;
constexpr int patience_when_busy = 4;
/// A solution may be slowed by more than the probe is.
constexpr double slowdown_margin = 1.5;
/// Memory is about this many times slower than a shared cache.
constexpr double most_slowdown = 8;

using RunOnce = std::function<RunOutcome(const RunRequest&)>;

Duration own_wall_time(const RunOutcome& outcome) {
  return outcome.wall_time - outcome.waited_for_cpu;
}

bool was_starved(const RunOutcome& outcome, const Limits& limits) {
  return outcome.stopped_by == Limit::wall_time &&
         scaled(own_wall_time(outcome), near_miss) < limits.wall_time;
}

RunOutcome repeat_if_interrupted(const std::function<RunOutcome()>& run) {
  for (int runs = 1;; ++runs) {
    const SharedRunLock lock;
    RunOutcome outcome = run();
    if (!outcome.interrupted || runs == most_fair_runs) return outcome;
  }
}

RunOutcome repeat_if_near_or_starved(const RunRequest& request, const RunOnce& run) {
  const Limits& limits = request.limits;
  RunRequest lenient = request;
  lenient.limits.cpu_time = scaled(limits.cpu_time, near_miss);
  for (int runs = 1;; ++runs) {
    RunOutcome outcome = repeat_if_interrupted([&] { return run(lenient); });
    const bool may_repeat = runs < most_fair_runs;
    if (was_starved(outcome, limits)) {
      if (!may_repeat) {
        throw MachineBusy("the machine is too busy: a run waited {} for a processor",
                          format_duration(outcome.waited_for_cpu));
      }
      lenient.limits.wall_time *= patience_when_busy;
    } else if (!may_repeat || outcome.stopped_by || outcome.cpu_time <= limits.cpu_time) {
      // The longer wall time is for waiting, not for sleeping.
      const bool overslept = lenient.limits.wall_time > limits.wall_time &&
                             own_wall_time(outcome) > scaled(limits.wall_time, near_miss);
      if (overslept && !outcome.stopped_by) outcome.stopped_by = Limit::wall_time;
      return outcome;
    }
  }
}

bool is_over_cpu_limit(const RunOutcome& outcome, const Limits& limits) {
  return outcome.stopped_by == Limit::cpu_time || outcome.cpu_time > limits.cpu_time;
}

RunRequest with_longer_limits(RunRequest request, double factor) {
  request.limits.cpu_time = scaled(request.limits.cpu_time, factor);
  request.limits.wall_time = scaled(request.limits.wall_time, factor);
  return request;
}

/// Runs it while this process runs nothing else, since our other runs may be what slows the
/// machine.
RunOutcome run_alone(Runner& runner, const RunRequest& request, const RunOnce& run, Bytes memory) {
  const ExclusiveRunLock alone;
  double slowdown = 1;
  for (int runs = 0; runs < most_fair_runs; ++runs) {
    slowdown = runner.slowdown(memory);
    if (slowdown > 1) break;
    RunOutcome outcome = repeat_if_near_or_starved(request, run);
    if (!is_over_cpu_limit(outcome, request.limits)) return outcome;
    slowdown = runner.slowdown(memory);
    if (slowdown == 1) return outcome;
  }
  throw MachineBusy(
      "the machine is too busy: it is {:.1f} times slower than usual, so a time limit cannot be "
      "judged",
      slowdown);
}

}  // namespace

RunResult run_undisturbed(Runner& runner, const RunRequest& request) {
  RunResult result;
  result.outcome = repeat_if_interrupted([&] {
    result = runner.run(request);
    return std::move(result.outcome);
  });
  return result;
}

RunOutcome repeat_if_unlucky(Runner& runner, const RunRequest& request,
                             const std::function<RunOutcome(const RunRequest&)>& run) {
  RunOutcome outcome = repeat_if_near_or_starved(request, run);
  if (!is_over_cpu_limit(outcome, request.limits)) return outcome;
  const Bytes memory = outcome.peak_memory;
  const double slowdown = runner.slowdown(memory);
  if (slowdown == 1) return outcome;

  // An endless loop passes any limit, so it need not wait for a quiet moment.
  const double factor = std::min(slowdown_margin * slowdown, most_slowdown);
  outcome = repeat_if_interrupted([&] { return run(with_longer_limits(request, factor)); });
  if (outcome.stopped_by == Limit::cpu_time) {
    if (std::min(runner.slowdown(memory), most_slowdown) <= factor) return outcome;
  } else if (!outcome.stopped_by && outcome.cpu_time <= request.limits.cpu_time &&
             own_wall_time(outcome) <= request.limits.wall_time) {
    return outcome;
  }
  return run_alone(runner, request, run, memory);
}

RunResult run_fairly(Runner& runner, const RunRequest& request) {
  RunResult result;
  result.outcome = repeat_if_unlucky(runner, request, [&](const RunRequest& attempt) {
    result = runner.run(attempt);
    return std::move(result.outcome);
  });
  return result;
}

}  // namespace grader
