#include "app/review/suggestions.hpp"

#include <cstdint>
#include <string>

#include "base/text.hpp"
#include "report/stress.hpp"
#include "report/style.hpp"
#include "report/view.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/views.hpp"
#include "web/responses.hpp"
#include "web/review/views.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

std::string suggestions_url(const std::string& problem) {
  return "/admin" + problem_url(problem) + "/suggestions";
}

Json suggestion_view(const Suggestion& suggestion) {
  const Counterexample& failure = suggestion.failure;
  Json view = failure_view(failure.verdict, failure.message, failure.evidence);
  view.update({{"id", suggestion.id},
               {"submission", suggestion.submission},
               {"preview", preview_summary(suggestion)},
               {"is_open", suggestion.state == Suggestion::State::open},
               {"is_added", suggestion.state == Suggestion::State::added},
               {"is_ready", suggestion.waiting == 0},
               {"any_changes", !suggestion.changes.empty()}});
  if (!suggestion.test.input) view["arguments"] = join(suggestion.test.arguments, " ");
  for (const ScoreChange& change : suggestion.changes) {
    view["changes"].push_back({{"submission", change.submission},
                               {"user", change.user},
                               {"to", change.to ? change.to->name : "practice"},
                               {"before", verdict_view(change.verdict)},
                               {"after", verdict_view(change.new_verdict)},
                               {"score", format_score(change.score)},
                               {"new_score", format_score(change.new_score)},
                               {"best", format_score(change.best)},
                               {"new_best", format_score(change.new_best)}});
  }
  return view;
}

Response suggestions_page(const Call& call, Json view) {
  const Suggestions all = app::suggestions_for(call.caller(), call.parts[0]);
  view.update(review_view(call, app::staff_scope(call.caller(), all.problem, {}), "/suggestions"));
  view["action"] = suggestions_url(all.problem);
  view["summary"] = suggestions_summary(all);
  view["faults"] = all.faults;
  view["unsettled"] = !all.is_settled();
  for (const Suggestion& one : all.list) view["suggestions"].push_back(suggestion_view(one));
  return page(call, "admin_suggestions", "Suggested tests", std::move(view));
}

Response start_suggesting(Call& call) {
  try {
    const std::size_t queued =
        app::find_suggestions(call.caller(), call.parts[0], Form::of_body(call.request())["time"]);
    return redirect_with_notice(call, suggestions_url(call.parts[0]),
                                fmt::format("Queued {}.", counted(queued, "accepted submission")));
  } catch (const InputError& error) {
    return form_again(call, error, suggestions_page);
  }
}

}  // namespace

Routes admin_suggestion_routes() {
  const auto refusal_page = [](const Call& call, Json view) {
    return page(call, "error", "That did not work", std::move(view));
  };
  return {{"GET", "/admin/problems/{}/suggestions", Audience::admin, get_page<suggestions_page>},
          {"POST", "/admin/problems/{}/suggestions", Audience::admin, start_suggesting,
           &ThreadPools::admin},
          form_route("/admin/suggestions/{id}/add", "addSuggestion", refusal_page),
          form_route("/admin/suggestions/{id}/dismiss", "dismissSuggestion", refusal_page)};
}

}  // namespace grader::web
