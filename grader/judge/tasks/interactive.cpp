#include <memory>

#include "base/error.hpp"
#include "judge/check/checker_run.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/repetition.hpp"
#include "judge/tasks/task.hpp"
#include "sandbox/conversation.hpp"

namespace grader {
namespace {

/// The solution's outcome, with the interactor's time counted as time that it was kept waiting.
RunOutcome with_interactor_time(const Conversation& talk) {
  RunOutcome outcome = talk.solution;
  outcome.waited_for_cpu += talk.interactor.cpu_time + talk.interactor.waited_for_cpu;
  outcome.interrupted = outcome.interrupted || talk.interactor.interrupted;
  return outcome;
}

JudgedRun judge_conversation(const Conversation& talk, const CheckerRun& interactor,
                             const Limits& limits, const Language& language) {
  JudgedRun judged{.run = {talk.solution}};
  // Whoever ended first did so by itself; the other's failure may only follow from that.
  if (!talk.interactor_ended_first || interactor.accepts(talk.interactor)) {
    judged.failure = failure_of(talk.solution, limits, language);
  }
  if (!judged.failure) judged.check = interactor.result({talk.interactor});
  return judged;
}

}  // namespace

JudgedRun run_conversation(ProblemTools& tools, const Build& solution, const TestCase& test_case,
                           const MakeChecker& make_interactor) {
  CheckerRun* interactor = nullptr;
  Conversation talk;
  const auto settles = [&](const RunOutcome& end) { return !interactor->accepts(end); };
  const RunRequest request = request_for(solution, test_case.limits);
  const RunOutcome outcome =
      repeat_if_unlucky(tools.judge().runner, request, [&](const RunRequest& attempt) {
        interactor = &make_interactor();
        interactor->request().limits.wall_time += attempt.limits.wall_time;
        interactor->request().stop = attempt.stop;
        talk = converse(tools.judge().runner, attempt, interactor->request(), settles);
        return with_interactor_time(talk);
      });
  talk.solution = with_memory_limit(outcome, request);
  return judge_conversation(talk, *interactor, test_case.limits, *solution.language);
}

JudgedRun run_interactive(ProblemTools& tools, const Build& solution, const TestCase& test_case) {
  const Task& task = tools.problem().task;
  const Test& test = test_case.test;
  const Build& partner = task.interactor ? tools.built(*task.interactor) : tools.checker();
  std::unique_ptr<CheckerRun> interactor;
  JudgedRun judged = run_conversation(tools, solution, test_case, [&]() -> CheckerRun& {
    interactor = std::make_unique<CheckerRun>(tools, partner, test, test_case.files);
    return *interactor;
  });
  if (task.interactor && judged.check && judged.check->accepted) {
    const Fd report = interactor->written("test.out");
    if (!report) throw ProblemError("{}: the interactor wrote no output file", tools.problem().id);
    judged.check = check_in_sandbox(tools, test, test_case.files, report);
  }
  return judged;
}

}  // namespace grader
