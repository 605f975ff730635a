#include "report/stress.hpp"

#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "model/json.hpp"
#include "report/blocks.hpp"
#include "report/style.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

std::string count_of(int count, std::string_view noun) {
  return counted(static_cast<std::size_t>(count), noun);
}

/// The input is whole, where it is known.
nlohmann::json failed_input_json(const Counterexample& failure, const AddedTest& test) {
  nlohmann::json object = failure;
  if (test.input) object["input"] = *test.input;
  object["group"] = test.subtask;
  object["arguments"] = test.arguments;
  return object;
}

std::string_view state_name(Suggestion::State state) {
  constexpr std::array names{"open", "added", "dismissed"};
  return names.at(static_cast<std::size_t>(state));
}

std::string changes_table(const std::vector<ScoreChange>& changes, bool colour) {
  std::vector<TableRow> rows;
  rows.reserve(changes.size());
  for (const ScoreChange& change : changes) {
    rows.push_back(
        {std::to_string(change.submission), harmless_line(change.user),
         change.to ? change.to->name : "practice",
         fmt::format("{} {}", painted(change.verdict, colour), format_score(change.score)),
         fmt::format("{} {}", painted(change.new_verdict, colour), format_score(change.new_score)),
         fmt::format("{} → {}", format_score(change.best), format_score(change.new_best))});
  }
  if (rows.empty()) return "";
  return table_text({{"Id", Align::right}, {"User"}, {"For"}, {"Now"}, {"Then"}, {"Their best"}},
                    rows, colour);
}

}  // namespace

std::string stress_summary(const StressResult& result) {
  if (!result.compiled) return "It does not compile.";
  const std::string inputs = count_of(result.tried, "input");
  if (result.failure) {
    return fmt::format("It fails. This is the smallest failing input found, after {}.", inputs);
  }
  return fmt::format("No failure on {}{}.", inputs,
                     result.exhausted ? ", which are all that the generator has" : "");
}

nlohmann::json stress_json(const StressResult& result) {
  nlohmann::json object{{"verdict", result.compiled ? Verdict::accepted : Verdict::compile_error},
                        {"input", nullptr},
                        {"output", nullptr},
                        {"message", result.compiled ? stress_summary(result) : result.compile_log}};
  if (result.failure) object = failed_input_json(*result.failure, result.test);
  object["tried"] = result.tried;
  object["exhausted"] = result.exhausted;
  object["notes"] = result.notes;
  return object;
}

std::string stress_text(const StressResult& result, const TextStyle& style) {
  std::string text = stress_summary(result) + '\n' + line_ended(result.compile_log);
  if (const auto& failure = result.failure) {
    text += fmt::format("\n{} {}\n", painted(failure->verdict, style.colour),
                        title_of(failure->verdict));
    text += failure_text(failure->message, failure->evidence, style);
  }
  return text + diagnosis_text(result.diagnosis, style);
}

std::string preview_summary(const Suggestion& suggestion) {
  const std::string group = suggestion.test.subtask;
  if (suggestion.state == Suggestion::State::dismissed) return "It was dismissed.";
  if (suggestion.state == Suggestion::State::added) {
    return fmt::format("It is the test {} in the group {}.", suggestion.test.name, group);
  }
  if (suggestion.waiting > 0) {
    return fmt::format("The preview waits for {}.", count_of(suggestion.waiting, "submission"));
  }
  std::string text =
      fmt::format("As a test in the group {}, it would change the score of {} of {}.", group,
                  suggestion.changes.size(), count_of(suggestion.previewed, "submission"));
  if (suggestion.left_out == 0) return text;
  return fmt::format("{} The preview lacks {} more, which came later or could not be graded.", text,
                     suggestion.left_out);
}

std::string suggestions_summary(const Suggestions& suggestions) {
  const auto open =
      std::ranges::count(suggestions.list, Suggestion::State::open, &Suggestion::state);
  return fmt::format("{} stressed{}; {}.", count_of(suggestions.stressed, "accepted submission"),
                     suggestions.waiting > 0 ? fmt::format(", {} to go", suggestions.waiting) : "",
                     counted(static_cast<std::size_t>(open), "open suggestion"));
}

nlohmann::json suggestion_json(const Suggestion& suggestion) {
  using Json = nlohmann::json;
  Json object = failed_input_json(suggestion.failure, suggestion.test);
  object.update({{"id", suggestion.id},
                 {"problem", suggestion.problem},
                 {"submission", suggestion.submission},
                 {"state", state_name(suggestion.state)},
                 {"test", suggestion.test.name},
                 {"previewed", suggestion.previewed},
                 {"waiting", suggestion.waiting},
                 {"left_out", suggestion.left_out},
                 {"changes", Json::array()}});
  for (const ScoreChange& change : suggestion.changes) {
    object["changes"].push_back({{"id", change.submission},
                                 {"user", change.user},
                                 {"to", change.to ? Json(change.to->name) : Json()},
                                 {"verdict", change.verdict},
                                 {"score", json_score(change.score)},
                                 {"best", json_score(change.best)},
                                 {"new_verdict", change.new_verdict},
                                 {"new_score", json_score(change.new_score)},
                                 {"new_best", json_score(change.new_best)}});
  }
  return object;
}

std::string suggestions_text(const Suggestions& suggestions, const TextStyle& style) {
  std::string text;
  for (const Suggestion& one : suggestions.list) {
    text += fmt::format("{}: submission {} gets {}\n",
                        painted(fmt::format("Suggestion {}", one.id), Colour::bold, style.colour),
                        one.submission, painted(one.failure.verdict, style.colour));
    const bool is_open = one.state == Suggestion::State::open;
    if (is_open) text += failure_text(one.failure.message, one.failure.evidence, style);
    text += block_text(wrapped(preview_summary(one), 4, style.width), 0);
    text += changes_table(one.changes, style.colour);
    if (is_open) {
      text +=
          fmt::format("`grader suggestion add {}` adds it and rejudges {}.\n", one.id, one.problem);
    }
    text += '\n';
  }
  return text + suggestions_summary(suggestions) + '\n';
}

}  // namespace grader
