#include "cli/trial_output.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/output.hpp"
#include "model/json.hpp"
#include "report/outputs.hpp"
#include "report/style.hpp"

namespace grader {
namespace {

/// On a terminal and in JSON. A file or a pipe gets all of the output.
constexpr Bytes shown_trial_output = 64 * kib;

bool was_unchecked(const TrialRun& run) {
  return run.objection && run.result.verdict == Verdict::accepted;
}

void print_trial_output(const TrialRun& run, const TextStyle& style) {
  const bool runaway =
      run.result.verdict == Verdict::output_limit || run.result.verdict == Verdict::time_limit;
  const Bytes limit = runaway                        ? 2 * kib
                      : ::isatty(STDOUT_FILENO) != 0 ? shown_trial_output
                                                     : run.output_size;
  print(line_ended(preview(run.output, limit)));
  const Bytes size = run.output_size;
  if (size == 0) print(painted("(no output)", Colour::dim, style.colour) + "\n");
  if (size <= limit) return;
  print(painted(fmt::format("({} in all)", format_bytes(size)), Colour::dim, style.colour) + "\n");
}

/// Without the exception that standard error has just shown.
std::string last_words(const TestResult& result, const Evidence& evidence) {
  const std::string& message = result.message;
  if (message.empty()) return std::string(title_of(result.verdict));
  const std::size_t colon = message.find(": ");
  const bool is_repeated = result.verdict == Verdict::runtime_error && colon != std::string::npos &&
                           evidence.errors.find(message.substr(colon + 2)) != std::string::npos;
  return is_repeated ? message.substr(0, colon) : explanation_of(message, evidence);
}

void print_trial_run(const TrialRun& run, const TextStyle& style) {
  const TestResult& result = run.result;
  const auto heading = [&](const std::string& text) {
    print(painted(fmt::format("── {} ──", text), Colour::dim, style.colour) + "\n");
  };
  const Evidence evidence = result.evidence.value_or(Evidence{});
  if (result.points) {
    print(fmt::format("{}  {}{}{}\n", painted(result.verdict, style.colour), result.name,
                      result.message.empty() ? "" : ": ", result.message));
    if (result.verdict == Verdict::accepted) return;
    print(line_ended(evidence.output) + line_ended(evidence.errors));
    return;
  }
  if (result.sample) {
    heading(result.name);
    print(line_ended(evidence.input));
  }
  heading("output");
  print_trial_output(run, style);
  if (!evidence.errors.empty()) {
    heading("standard error");
    print(line_ended(without_library_frames(evidence.errors)));
  }
  const std::string used =
      fmt::format("({}, {})", format_duration(result.cpu_time), format_bytes(result.peak_memory));
  if (was_unchecked(run)) {
    print(fmt::format("Ran to its end  {}\nThe output was not checked: {}\n", used,
                      harmless_line(run.objection.value_or(""))));
    return;
  }
  print(fmt::format("{}  {}  {}\n", painted(result.verdict, style.colour),
                    last_words(result, evidence), used));
  if (evidence.difference) return print(difference_text(*evidence.difference, style));
  if (result.verdict != Verdict::accepted) print(marks_text(evidence.marks, result.message, style));
}

}  // namespace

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
                        {"diagnosis", trial.diagnosis},
                        {"tests", nlohmann::json::array()}};
  for (const TrialRun& run : trial.runs) {
    nlohmann::json test = run.result;
    test["output"] = preview(run.output, shown_trial_output);
    test["output_bytes"] = run.output_size;
    test["checked"] = !run.objection;
    if (was_unchecked(run)) {
      test["verdict"] = object["verdict"] = nullptr;
      test["message"] = "not checked: " + harmless_line(run.objection.value_or(""));
    }
    object["tests"].push_back(std::move(test));
  }
  return object;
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
  print(diagnosis_text(trial.diagnosis, style));
}

}  // namespace grader
