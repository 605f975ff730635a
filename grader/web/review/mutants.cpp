#include "app/review/mutants.hpp"

#include <algorithm>

#include "app/problems/problems.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "report/mutants.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/views.hpp"
#include "web/responses.hpp"
#include "web/review/views.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

std::optional<Review> latest_mutants(const Call& call) {
  const std::vector<Review> reviews = app::mutants_reviews(call.caller(), call.parts[0]);
  if (reviews.empty()) return std::nullopt;
  return app::mutants_review(call.caller(), reviews.front().id);
}

Json mutants_view(const Mutants& mutants) {
  const bool is_weak = std::ranges::any_of(
      mutants.survivors, [](const Mutant& each) { return each.input.has_value(); });
  Json view{{"summary", mutants_summary(mutants)},
            {"class", is_weak                     ? "bad"
                      : mutants.survivors.empty() ? "ac"
                                                  : "info"}};
  for (const Mutant& each : mutants.survivors) {
    Json& row = view["survivors"].emplace_back(Json{{"file", each.file},
                                                    {"line", each.line},
                                                    {"mistake", each.mistake},
                                                    {"code", each.code},
                                                    {"change", each.change}});
    if (each.input)
      row["caught"] = {{"input", *each.input}, {"arguments", join(each.arguments, " ")}};
  }
  return view;
}

Response mutants_page(const Call& call, Json view) {
  const std::string& id = call.parts[0];
  const std::optional<Review> review = latest_mutants(call);
  view["url"] = problem_url(id);
  view["may_change"] = app::may_change_problem(call.caller(), id);
  if (review && !view.contains("error")) add_review_state(*review, view);
  if (review && review->has_result()) view["result"] = mutants_view(app::mutants_of(*review));
  return page(call, "mutants", "Weak spots in the tests of " + id, std::move(view));
}

Response get_mutants(Call& call) {
  const std::optional<Review> review = latest_mutants(call);
  if (!review) throw NotFound("nobody has asked for the mutants of {} yet", call.parts[0]);
  Json object = review_json(*review);
  if (review->has_result()) object.update(mutants_json(app::mutants_of(*review)));
  return json_response(object);
}

}  // namespace

Routes mutant_routes() {
  return {{"GET", "/admin/problems/{}/mutants", Audience::user, get_page<mutants_page>},
          form_route("/admin/problems/{problem}/mutants", "findMutants", mutants_page),
          {"GET", "/api/v1/problems/{}/mutants", Audience::user, get_mutants}};
}

}  // namespace grader::web
