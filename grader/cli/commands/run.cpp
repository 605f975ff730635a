#include <nlohmann/json.hpp>
#include <unistd.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/program_files.hpp"
#include "cli/command.hpp"
#include "cli/status_line.hpp"
#include "judge/trial.hpp"
#include "model/json.hpp"
#include "report/style.hpp"

namespace grader {
namespace {

constexpr Bytes largest_trial_input = 256 * mib;
/// On a terminal and in JSON. A file or a pipe gets all of the output.
constexpr Bytes shown_trial_output = 64 * kib;

struct TrialOptions {
  std::string problem;
  std::string file;
  std::optional<std::string> input;
  std::string language;
};

/// As the tests are: UTF-8, with LF after every line.
std::string read_trial_input(const std::string& name) {
  std::string bytes = read_user_file(name == "-" ? "/dev/stdin" : name, largest_trial_input);
  std::optional<std::string> text = decode_text(bytes);
  return text ? line_ended(std::move(*text)) : bytes;
}

std::string without_trailing_blanks(std::string_view text) {
  std::string tidy;
  for (const std::string_view line :
       split(text.substr(0, text.find_last_not_of(" \t\n") + 1), '\n')) {
    tidy.append(line.substr(0, line.find_last_not_of(" \t") + 1)) += '\n';
  }
  return tidy;
}

/// Editors leave blanks that a strict validator refuses. They are dropped only if that helps.
Trial try_forgivingly(Judge& judge, const Problem& problem, const Program& program,
                      const std::optional<std::string>& input) {
  Trial trial = try_solution(judge, problem, program, input);
  if (!input || trial.runs.empty() || !trial.runs.front().objection) return trial;
  const std::string tidy = without_trailing_blanks(*input);
  if (tidy == *input) return trial;
  Trial second = try_solution(judge, problem, program, tidy);
  return std::move(second.runs.empty() || second.runs.front().objection ? trial : second);
}

std::string start_of_output(const TrialRun& run, Bytes limit) {
  return preview(run.output.read_at(0, limit + 1), limit);
}

bool was_unchecked(const TrialRun& run) {
  return run.objection && run.result.verdict == Verdict::accepted;
}

Verdict verdict_of_trial(const Trial& trial) {
  if (!trial.compiled) return Verdict::compile_error;
  for (const TrialRun& run : trial.runs) {
    if (run.result.verdict != Verdict::accepted) return run.result.verdict;
  }
  return Verdict::accepted;
}

nlohmann::json trial_json(const Problem& problem, const Program& program, const Trial& trial) {
  nlohmann::json object{{"problem", problem.id},
                        {"language", program.language},
                        {"filename", harmless_line(program.name)},
                        {"verdict", verdict_of_trial(trial)},
                        {"message", trial.compile_message},
                        {"compile", {{"log", trial.compile_log}}},
                        {"tests", nlohmann::json::array()}};
  for (const TrialRun& run : trial.runs) {
    nlohmann::json test = run.result;
    test["output"] = start_of_output(run, shown_trial_output);
    test["output_bytes"] = run.output.size();
    test["checked"] = !run.objection;
    if (was_unchecked(run)) {
      test["verdict"] = object["verdict"] = nullptr;
      test["message"] = "not checked: " + harmless_line(run.objection.value_or(""));
    }
    object["tests"].push_back(std::move(test));
  }
  return object;
}

void print_trial_output(const TrialRun& run, const TextStyle& style) {
  const bool runaway =
      run.result.verdict == Verdict::output_limit || run.result.verdict == Verdict::time_limit;
  const Bytes limit = runaway                        ? 2 * kib
                      : ::isatty(STDOUT_FILENO) != 0 ? shown_trial_output
                                                     : run.output.size();
  print(line_ended(start_of_output(run, limit)));
  const Bytes size = run.output.size();
  if (size == 0) print(painted("(no output)", Colour::dim, style.colour) + "\n");
  if (size <= limit) return;
  print(painted(fmt::format("({} in all)", format_bytes(size)), Colour::dim, style.colour) + "\n");
}

void print_trial_run(const TrialRun& run, const TextStyle& style) {
  const TestResult& result = run.result;
  const auto heading = [&](const std::string& text) {
    print(painted(fmt::format("── {} ──", text), Colour::dim, style.colour) + "\n");
  };
  const Evidence evidence = result.evidence.value_or(Evidence{});
  if (result.sample) {
    heading(result.name);
    print(line_ended(evidence.input));
  }
  heading("output");
  print_trial_output(run, style);
  if (!evidence.errors.empty()) {
    heading("standard error");
    print(line_ended(evidence.errors));
  }
  const std::string used =
      fmt::format("({}, {})", format_duration(result.cpu_time), format_bytes(result.peak_memory));
  if (was_unchecked(run)) {
    print(fmt::format("Ran to its end  {}\nThe output was not checked: {}\n", used,
                      harmless_line(run.objection.value_or(""))));
    return;
  }
  print(fmt::format("{}  {}  {}\n", painted(result.verdict, style.colour),
                    result.message.empty() ? title_of(result.verdict) : result.message, used));
  if (result.verdict != Verdict::accepted) print(marks_text(evidence.marks, style));
}

void print_trial(const Trial& trial, const TextStyle& style) {
  if (!trial.compiled) {
    print(fmt::format(
        "{}  {}\n", painted(Verdict::compile_error, style.colour),
        trial.compile_message.empty() ? title_of(Verdict::compile_error) : trial.compile_message));
  }
  print(line_ended(trial.compile_log));
  for (const TrialRun& run : trial.runs) {
    if (&run != &trial.runs.front()) print("\n");
    print_trial_run(run, style);
  }
}

ExitCode run_trial(Context& context, const TrialOptions& options) {
  const Config& config = context.config();
  const auto problem = context.catalog().problem(options.problem);
  const Program program = read_program(config, options.file, options.language, config.source_limit);
  require_installed(config.language(program.language));
  std::optional<std::string> input;
  if (options.input) input = read_trial_input(*options.input);

  StatusLine status;
  status.show("compiling and running");
  const Trial trial = try_forgivingly(context.judge(), *problem, program, input);
  status.clear();
  if (context.json()) {
    print_json(trial_json(*problem, program, trial));
  } else {
    print_trial(trial, context.style());
  }
  return verdict_of_trial(trial) == Verdict::accepted ? ExitCode::done : ExitCode::rejected;
}

}  // namespace

Command run_command() {
  const auto options = std::make_shared<TrialOptions>();
  return {
      .name = "run",
      .summary = "Try a solution on the samples or your own input; nothing is stored",
      .details = R"(Examples:
  grader run PROBLEM my.cpp
  grader run PROBLEM my.py --input my.in
  echo 11 | grader run PROBLEM my.cpp --input -)",
      .parameters = {{"PROBLEM", &options->problem, "See `grader problems`", "", true},
                     {"FILE", &options->file, "A source file, or a folder as one solution", "",
                      true},
                     {"--input", &options->input, "In place of the samples; - reads it", "FILE"},
                     {"--language", &options->language, "If the extension does not tell", "ID"}},
      .run = [options](Context& context) { return run_trial(context, *options); }};
}

}  // namespace grader
