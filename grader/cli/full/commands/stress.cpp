#include "report/stress.hpp"

#include <nlohmann/json.hpp>

#include "app/review/stressing.hpp"
#include "base/error.hpp"
#include "base/unicode.hpp"
#include "catalog/problem_yaml.hpp"
#include "catalog/program_files.hpp"
#include "catalog/solution_rules.hpp"
#include "cli/full/own_files.hpp"
#include "cli/status_line.hpp"
#include "cli/typed_names.hpp"
#include "model/json.hpp"

namespace grader {
namespace {

struct StressOptions {
  std::string problem;
  std::string file;
  std::optional<std::string> against;
  std::string time;
  std::string language;
  std::string generator;
  app::OwnRules rules;
};

StressResult stress_without_problem(Context& context, const StressOptions& options) {
  const Config& config = context.config();
  const Problem rules = app::problem_of_rules(options.rules);
  app::StressRequest request;
  request.program = read_only_argument(context, "stress", rules, options.problem, options.language);
  if (!options.against || options.generator.empty())
    throw InputError(
        "with no problem, name a right solution with --against and a generator with --gen");
  request.against = read_solution(config, rules, *options.against, "");
  request.time = options.time;
  return app::stress_with_generator(
      context.caller(), rules, read_program(config, options.generator, "", helper_source_limit),
      request);
}

StressResult stress_on_problem(Context& context, const StressOptions& options) {
  if (!options.generator.empty())
    throw InputError("--gen takes the place of a problem; leave out one of the two");
  require_no_own_rules(options.rules);
  const Config& config = context.config();
  const auto problem = typed_problem(context, "stress", options.problem);
  require_file(options.file);
  app::StressRequest request;
  request.program = read_solution(config, *problem, options.file, options.language);
  if (options.against) request.against = read_solution(config, *problem, *options.against, "");
  request.time = options.time;
  return app::stress_here(context.caller(), options.problem, request);
}

ExitCode stress_file(Context& context, const StressOptions& options) {
  if (options.against) require_file(*options.against);
  if (!options.generator.empty()) require_file(options.generator);
  StatusLine status;
  status.show("trying fresh inputs");
  const StressResult result =
      (options.file.empty() ? stress_without_problem : stress_on_problem)(context, options);
  status.clear();
  for (const std::string& note : result.notes) print_note(note);
  if (context.json()) {
    nlohmann::json fields = stress_json(result);
    if (options.file.empty()) fields["diagnosis"] = result.diagnosis;
    print_json(fields);
  } else {
    print(stress_text(result, context.style()));
    if (options.file.empty() && result.failure) {
      print(fmt::format("\nThe input is what {} prints for the seed {}.\n",
                        harmless_line(options.generator), result.test.arguments.at(0)));
    }
  }
  return result.compiled && !result.failure ? ExitCode::done : ExitCode::rejected;
}

}  // namespace

Command stress_command() {
  const auto options = std::make_shared<StressOptions>();
  Command command{
      .name = "stress",
      .summary = "Try a solution on fresh inputs until it fails; nothing is stored",
      .examples = R"(
grader stress PROBLEM my.cpp
grader stress PROBLEM fast.cpp --against brute.py --time 2m
grader stress my.cpp --against brute.py --gen gen.py
grader stress PROBLEM my.cpp --json | jq -j .input > failing.in)",
      .parameters = {{"PROBLEM", &options->problem, "See `grader problems`", "", true},
                     {"FILE", &options->file, "A source file, or a folder as one solution", "",
                      true},
                     {"--against", &options->against,
                      "Gives the answers in place of the main solution", "FILE"},
                     {"--gen", &options->generator,
                      "With no problem: prints an input for the seed in its argument", "FILE"},
                     {"--time", &options->time, "How long to look; 10s by default", "SPAN"},
                     {"--language", &options->language, "If FILE's extension does not tell", "ID"}},
      .run = [options](Context& context) { return stress_file(context, *options); }};
  allow_no_problem(command, options->rules);
  return command;
}

}  // namespace grader
