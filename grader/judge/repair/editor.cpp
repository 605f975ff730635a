#include "judge/repair/editor.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "catalog/yaml.hpp"
#include "judge/run/repetition.hpp"
#include "model/codec.hpp"
#include "model/failure.hpp"

namespace grader {

struct EditorQuestion {
  EditRules rules;
  std::vector<std::string> texts;
  std::vector<SourceEdit> passing;
  std::optional<OutputTrace> trace;
};
GRADER_FIELDS(EditorQuestion, rules, texts, passing, trace);

EditRules load_edit_rules(const std::vector<fs::path>& files) {
  EditRules rules;
  for (const fs::path& path : files) {
    const Yaml file = Yaml::load(path);
    file.allow_keys({"terms", "edits"});
    for (const Yaml& term : file.get("terms").entries())
      rules.terms.emplace(term.key(), term.text());
    for (const Yaml& edit : file.get("edits").items()) {
      edit.allow_keys({"mistake", "kind", "rank", "mutant", "repeated", "match", "each", "to"});
      auto& rule = rules.edits.emplace_back();
      for (const char* key : {"mistake", "match", "to"}) rule[key] = edit[key].texts();
      for (const Yaml& value : edit.entries()) rule[value.key()] = value.texts();
    }
  }
  return rules;
}

SourceEditor::SourceEditor(Judge& judge, EditRules rules, const OwnSource& source)
    : judge_(judge), rules_(std::move(rules)) {
  for (const OwnSource::File& file : source.files()) texts_.push_back(file.text);
}

std::optional<std::string> SourceEditor::ask(const std::string& question,
                                             const std::vector<SourceEdit>& passing,
                                             const std::optional<OutputTrace>& trace) const {
  constexpr int most_lines = 400;
  const std::string all = join(texts_, "");
  const fs::path python = "/usr/bin/python3";
  if (rules_.edits.empty() || all.empty() || std::ssize(all) > 24 * kib ||
      std::ranges::count(all, '\n') > most_lines || !fs::exists(python))
    return std::nullopt;
  const std::string input = pack(EditorQuestion{rules_, texts_, passing, trace});
  RunRequest request{.folder = fs::canonical(shared_file("editor")),
                     .command = {python, "-BES", "editor.py", question},
                     .input = std::string_view(input),
                     .limits = judge_.config.helper_limits};
  request.limits.cpu_time = std::chrono::seconds(2);
  const RunResult result = run_undisturbed(judge_.runner, request);
  const auto failure = failure_of(result.outcome, request.limits, {});
  if (!failure) return result.output.read_at(0, request.limits.output);
  log_info("a source could not be edited: {}: {}", failure->message,
           harmless_line(result.outcome.last_errors));
  return std::nullopt;
}

std::size_t SourceEditor::inputs_in_a_run() const {
  const auto term = rules_.terms.find("inputs_in_a_run");
  if (term == rules_.terms.end()) return 1;
  return static_cast<std::size_t>(
      std::max<std::int64_t>(whole_number(term->second).value_or(1), 1));
}

SourceEdits SourceEditor::edits(Purpose purpose) const {
  const auto answer = ask(purpose == Purpose::mutants ? "mutants" : "repairs", {}, {});
  return answer ? unpack<SourceEdits>(*answer) : SourceEdits();
}

RepairAdvice SourceEditor::advice(const std::vector<SourceEdit>& passing,
                                  const std::optional<OutputTrace>& trace) const {
  if (passing.empty() && !trace) return {};
  const auto answer = ask("advice", passing, trace);
  return answer ? unpack<RepairAdvice>(*answer) : RepairAdvice();
}

}  // namespace grader
