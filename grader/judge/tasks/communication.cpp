#include "sandbox/communication.hpp"

#include <algorithm>
#include <memory>

#include "judge/check/checker_run.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/repetition.hpp"
#include "judge/tasks/task.hpp"

namespace grader {
namespace {

/// Adds the processes up as one run. The time that the manager and the others worked counts as time
/// spent waiting.
RunOutcome as_one_run(const Communication& talk, const Limits& limits) {
  RunOutcome whole = talk.failed ? talk.processes[*talk.failed] : RunOutcome();
  const RunOutcome& manager = talk.manager.outcome;
  const Duration own = whole.cpu_time;
  whole.cpu_time = {};
  whole.waited_for_cpu = manager.cpu_time + manager.waited_for_cpu - own;
  whole.interrupted = whole.interrupted || manager.interrupted;
  for (const RunOutcome& process : talk.processes) {
    whole.cpu_time += process.cpu_time;
    whole.waited_for_cpu += process.cpu_time + process.waited_for_cpu;
    whole.wall_time = std::max(whole.wall_time, process.wall_time);
    whole.peak_memory = std::max(whole.peak_memory, process.peak_memory);
    if (whole.errors.empty()) whole.errors = process.errors;
  }
  if (!whole.stopped_by && whole.cpu_time > limits.cpu_time) whole.stopped_by = Limit::cpu_time;
  return whole;
}

}  // namespace

JudgedRun run_communication(ProblemTools& tools, const Build& solution, const TestCase& test_case) {
  const Task& task = tools.problem().task;
  const Language& language = *solution.language;
  std::unique_ptr<CheckerRun> manager;
  Communication talk;
  const auto run_once = [&](const RunRequest& attempt) {
    manager = std::make_unique<CheckerRun>(tools, tools.checker(), test_case.test, test_case.files);
    manager->act_as_manager();
    manager->request().limits.wall_time += attempt.limits.wall_time;
    manager->request().stop = attempt.stop;
    CommunicationRequest request{.manager = manager->request(), .paths = task.paths};
    request.processes.assign(task.processes, attempt);
    request.process_failed = [&](const RunOutcome& end) {
      return failure_of(end, attempt.limits, language).has_value();
    };
    request.manager_rejected = [](const RunResult& end) {
      return cms_outcome(end).value_or(0) == 0;
    };
    talk = communicate(tools.judge().runner, std::move(request));
    return as_one_run(talk, attempt.limits);
  };
  JudgedRun judged;
  const RunRequest process = request_for(solution, test_case.limits);
  judged.run.outcome =
      with_memory_limit(repeat_if_unlucky(tools.judge().runner, process, run_once), process);
  judged.failure = failure_of(judged.run.outcome, test_case.limits, language);
  if (!judged.failure) judged.check = manager->result(talk.manager);
  return judged;
}

}  // namespace grader
