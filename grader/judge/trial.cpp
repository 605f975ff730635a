#include "judge/trial.hpp"

#include "base/error.hpp"
#include "judge/execution.hpp"
#include "judge/test_case.hpp"

namespace grader {
namespace {

TrialRun try_on(ProblemTools& tools, const Build& solution, const Test& test,
                const std::string& input, const Sample* sample) {
  const Problem& problem = tools.problem();
  const TempFolder folder = tools.judge().workspace.new_folder();
  const TestFiles files{folder / (test.name + ".in"), folder / (test.name + ".ans")};
  write_file(files.input, input);

  auto objection = sample == nullptr ? tools.objection_to(files.input) : std::nullopt;
  if (!objection && needs_answer(problem.checker)) {
    if (sample != nullptr && !sample->format_only) {
      write_file(files.answer, sample->output);
    } else if (problem.main_solution) {
      tools.write_answer(files.input, files.answer);
    } else {
      objection = "the problem has no main solution to give the answer";
    }
  }
  TestRun run = run_test(tools, solution,
                         {.test = test,
                          .files = files,
                          .limits = limits_for(tools.judge().config, problem, *solution.language),
                          .checked = !objection,
                          .wants_evidence = true});
  return {std::move(run.result), std::move(run.output), std::move(objection)};
}

}  // namespace

Trial try_solution(Judge& judge, const Problem& problem, const Program& program,
                   const std::optional<std::string>& input) {
  if (!input && problem.samples.empty()) {
    throw InputError("{} has no samples; give an input of your own", problem.id);
  }
  const Cores::Busy busy(judge.cores);
  const Build solution = judge.builder.build(program);
  Trial trial{solution.succeeded, solution.log, solution.message};
  if (!trial.compiled) return trial;

  ProblemTools tools(judge, problem);
  if (input) {
    trial.runs.push_back(try_on(tools, solution, {.name = "input"}, *input, nullptr));
    return trial;
  }
  for (const Sample& sample : problem.samples) {
    const Test test{.name = fmt::format("sample-{}", trial.runs.size() + 1), .sample = true};
    trial.runs.push_back(try_on(tools, solution, test, sample.input, &sample));
  }
  return trial;
}

}  // namespace grader
