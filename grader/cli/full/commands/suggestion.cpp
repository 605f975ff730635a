#include <nlohmann/json.hpp>

#include "app/review/suggestions.hpp"
#include "app/submissions/submissions.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/full/subcommands.hpp"
#include "cli/status_line.hpp"
#include "cli/waiting.hpp"
#include "report/facts.hpp"
#include "report/stress.hpp"

namespace grader {
namespace {

struct SuggestionOptions {
  std::string problem;
  std::string time;
  std::optional<std::int64_t> id;
};

void print_suggestions(Context& context, const Suggestions& suggestions) {
  for (const std::string& fault : suggestions.faults) print_note("Not stressed: " + fault);
  if (!context.json()) return print(suggestions_text(suggestions, context.style()));
  for (const Suggestion& one : suggestions.list) print_json(suggestion_json(one));
}

Suggestions settled_suggestions(Context& context, const std::string& problem) {
  StatusLine status;
  return app::await_suggestions(context.caller(), problem, [&](const Suggestions& now) {
    status.show(now.waiting > 0 ? "Stressing" : "Previewing", now.stressed,
                now.stressed + now.waiting);
  });
}

void suggestion_find(Context& context, const SuggestionOptions& options) {
  app::find_suggestions(context.caller(), options.problem, options.time);
  print_suggestions(context, settled_suggestions(context, options.problem));
}

void suggestion_list(Context& context, const SuggestionOptions& options) {
  print_suggestions(context, app::suggestions_for(context.caller(), options.problem));
}

void print_decision(Context& context, const app::Decision& decision) {
  wait_for_all(context, decision.rejudged, "Rejudging");
  // With no daemon, nothing else would make the other suggestions' previews again.
  if (!decision.rejudged.empty() && context.place() == Context::Place::alone) {
    settled_suggestions(context, decision.suggestion.problem);
  }
  const auto changed = std::ranges::count_if(decision.rejudged, [&](SubmissionId id) {
    return result_changed(app::report_of(context.caller(), id));
  });
  nlohmann::json object = suggestion_json(decision.suggestion);
  object["rejudged"] = decision.rejudged;
  print_news(context.json(), object,
             fmt::format("{} {} rejudged, {} changed.", preview_summary(decision.suggestion),
                         counted(decision.rejudged.size(), "submission"), changed));
}

void suggestion_add(Context& context, const SuggestionOptions& options) {
  print_decision(context, app::add_suggested_test(context.caller(), options.id.value_or(0)));
}

void suggestion_dismiss(Context& context, const SuggestionOptions& options) {
  print_decision(context, app::dismiss_suggestion(context.caller(), options.id.value_or(0)));
}

}  // namespace

Command suggestion_command() {
  const auto options = std::make_shared<SuggestionOptions>();
  const Parameter problem{"PROBLEM", &options->problem, "See `grader problems`", "", true};
  const Parameter id{"ID", &options->id, "The suggestion's number", "", true};
  return {.name = "suggestion",
          .summary = "Find tests that accepted submissions fail, and add them",
          .examples = R"(
grader suggestion find PROBLEM
grader suggestion list PROBLEM
grader suggestion add 1
grader suggestion dismiss 1)",
          .details = "Only `add` changes a score, and `dismiss` of a test that was added.",
          .subcommands = {
              subcommand(
                  options, "find", "Stress the accepted submissions, and preview what they fail",
                  {problem, {"--time", &options->time, "For each of them; 5s by default", "SPAN"}},
                  suggestion_find),
              subcommand(options, "list", "Show what was found, and whose scores would change",
                         {problem}, suggestion_list),
              subcommand(options, "add", "Make it a test, and rejudge the problem", {id},
                         suggestion_add),
              subcommand(options, "dismiss",
                         "Do not offer it again; if it was added, take it out and rejudge", {id},
                         suggestion_dismiss)}};
}

}  // namespace grader
