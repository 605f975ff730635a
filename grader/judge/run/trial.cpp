#include "judge/run/trial.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "catalog/stored_tests.hpp"
#include "judge/explain/hints.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/test_case.hpp"
#include "judge/tasks/driver.hpp"
#include "judge/tests/stored_set.hpp"
#include "model/codec.hpp"

namespace grader {
namespace {

TrialRun kept_of(TestRun run, Bytes kept, std::optional<std::string> objection = {}) {
  return {std::move(run.result), run.output ? run.output.read_at(0, kept) : "",
          run.output ? run.output.size() : 0, std::move(objection)};
}

TrialRun try_on(ProblemTools& tools, const Build& solution, const TrialRequest& request,
                const Test& test, const Sample* sample, const TestFiles& model = {}) {
  const Problem& problem = tools.problem();
  const TempFolder folder = tools.judge().workspace.new_folder();
  TestFiles files{folder / (test.name + ".in"), folder / (test.name + ".ans")};
  files.given = model.given;
  write_file(files.input, sample != nullptr ? sample->input : request.input.value());

  auto objection = sample == nullptr ? tools.objection_to(files.input) : std::nullopt;
  if (!problem.task.declared().has_output) {
    if (objection) throw InputError("the interactor cannot use this input: {}", *objection);
    write_file(files.answer, "");
  } else if (!objection && has_test_setups(problem)) {
    objection = "the right result depends on a test's arguments and files";
  } else if (!objection && sample == nullptr && !request.checked) {
    objection = "this problem tells only what the samples show";
  } else if (!objection && needs_answer(problem.checker)) {
    if (sample != nullptr && !sample->format_only) {
      write_file(files.answer, sample->output);
    } else if (problem.main_solution) {
      write_answer(tools, files);
    } else {
      objection = "the problem has no main solution to give the answer";
    }
  }
  const Limits limits = limits_for(tools.judge().config, problem, *solution.language);
  const TestCase test_case{.test = test,
                           .files = files,
                           .limits = limits,
                           .checked = !objection,
                           .wants_evidence = true};
  return kept_of(run_test(tools, solution, test_case), request.output_kept, std::move(objection));
}

}  // namespace

Trial try_solution(Judge& judge, const TrialRequest& request) {
  const auto& [problem, stored_tests, program, input, output_kept, yielding, checked] = request;
  if (!problem.task.declared().runs_program) {
    throw InputError("{} takes output files, so there is nothing to run; submit them", problem.id);
  }
  const bool has_test_code = problem.task.declared().has_test_code;
  if (input && has_test_code) {
    throw InputError("{} is graded by unit tests, which take no input; try it without one",
                     problem.id);
  }
  TestSet stored = stored_tests;
  // An input of one's own is checked like the last stored test.
  Test own = stored.tests.empty() ? Test() : stored.tests.back();
  own = {.name = "input", .points = own.points, .checker_flags = own.checker_flags};
  std::erase_if(stored.tests, [](const Test& test) { return !test.sample; });
  if (!input && problem.samples.empty() && stored.tests.empty()) {
    if (has_test_code)
      throw InputError("all tests of {} are hidden, so none can be tried", problem.id);
    throw InputError("{} has no samples; give an input of your own", problem.id);
  }
  const Cores::Busy busy(judge.cores);
  const Build solution = build_solution(judge, problem, program, {.expects_edits = true});
  Trial trial{solution.succeeded, solution.log, solution.message};
  if (!trial.compiled) {
    trial.diagnosis = language_hint(judge.config, program);
    return trial;
  }

  ProblemTools tools(judge, problem);
  const TestCase like{.limits = limits_for(judge.config, problem, *solution.language),
                      .wants_evidence = true};
  if (input) {
    // It gets the arguments and files of a sample, since those of other tests are secret.
    const auto model =
        std::ranges::find(stored.tests, 0, [](const Test& test) { return test.setup.exit_code; });
    const bool has_model = model != stored.tests.end();
    if (has_model) own.setup = model->setup;
    trial.runs.push_back(try_on(tools, solution, request, own, nullptr,
                                has_model ? stored.files_of(*model) : TestFiles()));
    return trial;
  }
  if (!yielding.progress.empty()) trial.runs = unpack<std::vector<TrialRun>>(yielding.progress);
  const TimeSlice slice(judge.clock, like.limits, yielding);
  const std::size_t count = stored.tests.empty() ? problem.samples.size() : stored.tests.size();
  for (std::size_t i = trial.runs.size(); i < count; i = trial.runs.size()) {
    if (stored.tests.empty()) {
      const Test test{.name = fmt::format("sample-{}", i + 1), .sample = true};
      trial.runs.push_back(try_on(tools, solution, request, test, &problem.samples[i]));
    } else {
      const auto rest = std::span(stored.tests).subspan(i);
      const auto tests = rest.first(tools.task_runner().tests_in_run(rest));
      for (TestRun& run : run_tests(tools, solution, stored, tests, like)) {
        trial.runs.push_back(kept_of(std::move(run), output_kept));
      }
    }
    if (slice.should_yield()) break;
  }
  require_unchanged(problem, stored_tests);
  if (trial.runs.size() < count) throw Yielded(pack(trial.runs));
  return trial;
}

}  // namespace grader
