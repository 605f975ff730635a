#include "cli/run.hpp"

#include <nlohmann/json.hpp>

#include "app/submissions/trials.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "catalog/solution_rules.hpp"
#include "cli/status_line.hpp"
#include "cli/trial_output.hpp"
#include "cli/typed_names.hpp"
#include "model/json.hpp"

namespace grader {
namespace {

constexpr Bytes largest_trial_input = 256 * mib;

ExitCode run_trial(Context& context, const TrialOptions& options) {
  const Config& config = context.config();
  const auto problem = typed_problem(context, "run", options.problem);
  require_file(options.file);
  const Program program = read_solution(config, *problem, options.file, options.language);
  const std::optional<std::string> input = read_trial_input(options);

  StatusLine status;
  status.show("compiling and running");
  const Trial trial = app::try_here(context.caller(), problem->id, program, input);
  status.clear();
  if (context.json()) {
    print_json(trial_json(*problem, program, trial));
  } else {
    print_trial(trial, context.style());
  }
  return verdict_of_trial(trial) == Verdict::accepted ? ExitCode::done : ExitCode::rejected;
}

}  // namespace

std::optional<std::string> read_trial_input(const TrialOptions& options) {
  if (!options.input) return std::nullopt;
  const std::string& name = *options.input;
  if (name != "-") require_file(name);
  std::string bytes = read_user_file(name == "-" ? "/dev/stdin" : name, largest_trial_input);
  std::optional<std::string> text = decode_text(bytes);
  return text ? line_ended(std::move(*text)) : bytes;
}

Command plain_run_command(const std::shared_ptr<TrialOptions>& options) {
  return {
      .name = "run",
      .summary = "Try a solution on the samples, or on tests of your own; nothing is stored",
      .examples = R"(
grader run PROBLEM my.cpp
grader run PROBLEM my.py --input my.in
echo 11 | grader run PROBLEM my.cpp --input -
grader run my.cpp)",
      .details = "With no problem, it runs the tests beside the file, such as 1.in and 1.out.",
      .parameters = {{"PROBLEM", &options->problem, "See `grader problems`", "", true},
                     {"FILE", &options->file, "A source file, or a folder as one solution", "",
                      true},
                     {"--input", &options->input, "In place of the samples; - reads it", "FILE"},
                     {"--language", &options->language, "If the extension does not tell", "ID"}},
      .run = [options](Context& context) { return run_trial(context, *options); }};
}

}  // namespace grader
