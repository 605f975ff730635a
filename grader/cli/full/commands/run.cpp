#include "cli/run.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/full/own_files.hpp"
#include "cli/status_line.hpp"
#include "cli/trial_output.hpp"
#include "report/style.hpp"

namespace grader {
namespace {

struct RunOptions : TrialOptions {
  app::OwnRules rules;
};

/// A line for each test, and the first failure in full.
void print_own_tests(const Trial& trial, const TextStyle& style) {
  const TestResult* first = nullptr;
  std::size_t passed = 0;
  for (const TrialRun& run : trial.runs) {
    const TestResult& test = run.result;
    passed += test.verdict == Verdict::accepted ? 1 : 0;
    if (first == nullptr && test.verdict != Verdict::accepted) first = &test;
    print(fmt::format("{} {}  ({}, {})\n", padded(painted(test.verdict, style.colour), 4),
                      test.name, format_duration(test.cpu_time), format_bytes(test.peak_memory)));
  }
  print(fmt::format("It passes {} of {}.\n", passed, counted(trial.runs.size(), "test")));
  if (first == nullptr) return;
  print(fmt::format("\n{}: {} on {}\n", painted("First failure", Colour::bold, style.colour),
                    code_of(first->verdict), first->name));
  print(failure_text(first->message, first->evidence, style));
  print(diagnosis_text(trial.diagnosis, style));
}

ExitCode run_without_problem(Context& context, const RunOptions& options) {
  const std::string& path = options.problem;
  const Problem rules = app::problem_of_rules(options.rules);
  const Program program = read_only_argument(context, "run", rules, path, options.language);
  const std::optional<std::string> input = read_trial_input(options);
  StatusLine status;
  status.show("compiling and running");
  const auto [trial, notes] =
      app::try_on_tests_beside(context.caller(), rules, path, program, input);
  status.clear();
  std::ranges::for_each(notes, print_note);
  if (context.json()) {
    nlohmann::json result = trial_json(rules, program, trial);
    result["problem"] = nullptr;
    print_json(result);
  } else {
    (input || !trial.compiled ? print_trial : print_own_tests)(trial, context.style());
  }
  return verdict_of_trial(trial) == Verdict::accepted ? ExitCode::done : ExitCode::rejected;
}

}  // namespace

Command run_command() {
  const auto options = std::make_shared<RunOptions>();
  Command command = plain_run_command(options);
  allow_no_problem(command, options->rules);
  command.run = [options, with_problem = command.run](Context& context) {
    if (options->file.empty()) return run_without_problem(context, *options);
    require_no_own_rules(options->rules);
    return with_problem(context);
  };
  return command;
}

}  // namespace grader
