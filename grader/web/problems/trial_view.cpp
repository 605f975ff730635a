#include "web/problems/trial_view.hpp"

#include "base/text.hpp"
#include "report/facts.hpp"
#include "report/view.hpp"
#include "web/refusals.hpp"

namespace grader::web {

Json trial_view(const Trial& trial, bool own_input) {
  const std::string hint =
      trial.diagnosis.empty() ? "" : as_sentence(trial.diagnosis.front().message);
  if (!trial.compiled) {
    return {{"class", "ce"},
            {"hint", hint},
            {"summary", "It does not compile. " + as_sentence(trial.compile_message)},
            {"log", trial.compile_log}};
  }
  Json view{{"hint", hint}};
  std::size_t failed = 0;
  for (const TrialRun& run : trial.runs) {
    const TestResult& result = run.result;
    const bool passed = result.verdict == Verdict::accepted;
    failed += passed ? 0 : 1;
    const std::string sample =
        result.points ? result.name : fmt::format("Sample {}", view["runs"].size() + 1);
    view["runs"].push_back(
        {{"name", own_input ? "Your input" : sample},
         {"verdict", passed && run.objection ? Json() : verdict_view(result.verdict)},
         {"usage", format_duration(result.cpu_time) + ", " + format_bytes(result.peak_memory)},
         {"message", own_input || !run.objection ? message_above(result.message, result.evidence)
                                                 : *run.objection},
         {"open", own_input || (!passed && failed == 1)},
         {"evidence", evidence_view(result)}});
  }
  view["class"] = failed == 0 ? "ac" : "wa";
  const bool are_unit_tests = !trial.runs.empty() && trial.runs.front().result.points;
  view["summary"] =
      fmt::format("It passes {} of {}.", trial.runs.size() - failed,
                  counted(trial.runs.size(), are_unit_tests ? "shown test" : "sample"));
  if (!own_input || trial.runs.empty()) return view;
  view["summary"] = failed == 0 ? "It passes on your input." : "It fails on your input.";
  if (const auto& objection = trial.runs.front().objection) {
    view["summary"] = as_sentence("the output was not checked: " + *objection);
    if (failed == 0) view["class"] = "info";
  }
  return view;
}

}  // namespace grader::web
