#include "app/review/similar.hpp"

#include <string>

#include "app/capabilities.hpp"
#include "app/submissions/submissions.hpp"
#include "base/text.hpp"
#include "report/comparison.hpp"
#include "web/courses/sections.hpp"
#include "web/pages/forms.hpp"
#include "web/responses.hpp"
#include "web/review/views.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Response comparison_form(const Call& call, Json view) {
  const app::Scope scope = staff_scope_in_query(call);
  view.update(review_view(call, scope, "/similar"));
  add_recent_reviews(call, scope, app::comparison_kind_name, view);
  const Json typed = view.value("typed", Json::object());
  view["least"] = typed.value("min", app::usual_least_similarity);
  view["earlier"] = typed.value("with", "");
  return page(call, "similar", "Similar work", std::move(view));
}

Response start_comparison(Call& call) {
  const app::Scope scope = staff_scope_in_query(call);
  const Form form = Form::of_body(call.request());
  app::ComparisonSettings settings;
  settings.earlier = words_of(replaced(form["with"], ",", " "));
  settings.least = form["min"];
  if (const auto file = form.file("starter")) {
    settings.starter.push_back({file->filename, std::string(file->bytes)});
  }
  try {
    return redirect(
        fmt::format("/similar/{}", app::queue_comparison(call.caller(), scope, settings)));
  } catch (const InputError& error) {
    return form_again(call, error, comparison_form, form_values(call, {"min", "with"}));
  }
}

Review comparison_review(const Call& call) {
  return app::staff_review(call.caller(), call.id_in_path(0), app::comparison_kind_name);
}

Json comparison_frame(const Call& call, const Review& review) {
  Json view =
      review_view(call, app::staff_scope(call.caller(), review.problem, review.event), "/similar");
  add_review_state(review, view);
  return view;
}

Response show_comparison(Call& call) {
  const Review review = comparison_review(call);
  Json view = comparison_frame(call, review);
  if (review.has_result()) {
    const Comparison comparison = app::comparison_of(call.caller(), review);
    view["comparison"] = comparison_view(comparison, fmt::format("/similar/{}/pairs/", review.id),
                                         comparison.pairs.size());
    const SectionFilter sections(call, review.event ? review.event->course : no_course);
    view["sections"] = sections.view();
    if (const auto people = sections.people()) {
      // The pairs keep their numbers, which their own pages go by.
      const std::vector<bool> wanted = app::clusters_with(call.caller(), comparison, *people);
      std::erase_if(view["comparison"]["clusters"].get_ref<Json::array_t&>(), [&](const Json& one) {
        return !wanted.at(one["number"].get<std::size_t>() - 1);
      });
    }
  }
  return page(call, "similar_result", "Similar work", std::move(view));
}

Response show_similar_pair(const Call& call, Json view) {
  const Review review = comparison_review(call);
  const Comparison comparison = app::comparison_of(call.caller(), review);
  const auto number = static_cast<std::size_t>(call.id_in_path(1));
  if (number < 1 || number > comparison.pairs.size()) throw NotFound("there is no such pair");
  view.update(comparison_frame(call, review));
  const SimilarPair& pair = comparison.pairs[number - 1];
  for (const ComparedWork* work : {&comparison.work.at(pair.a), &comparison.work.at(pair.b)}) {
    const app::Caller caller = call.caller();
    view["authors"].push_back(
        {{"author", work->author},
         {"submission", work->submission},
         {"problem", work->problem},
         {"to", work->to.value_or("practice")},
         {"unstruck", work->unstruck > 0 ? counted(work->unstruck, "submission") : ""},
         {"may_strike",
          app::capabilities(caller, app::summary_of(caller, work->submission)).strike}});
  }
  view["pair"] = side_by_side_view(
      comparison, number - 1, app::side_by_side(call.caller(), comparison, number - 1, 1).at(0));
  if (number > 1) view["previous"] = number - 1;
  if (number < comparison.pairs.size()) view["next"] = number + 1;
  return page(call, "similar_pair", "Side by side", std::move(view));
}

Response download_comparison(Call& call) {
  const Review review = comparison_review(call);
  const Comparison comparison = app::comparison_of(call.caller(), review);
  const std::string name = review.event ? review.event->name : review.problem;
  const auto shown = app::side_by_side(call.caller(), comparison, 0, most_pairs_on_page);
  return download(fmt::format("similar-{}.html", replaced(name, "/", "-")),
                  "text/html; charset=utf-8", comparison_page(name, comparison, shown));
}

}  // namespace

Routes similar_routes() {
  return {
      {"GET", "/similar", Audience::user, get_page<comparison_form>},
      {"POST", "/similar", Audience::user, start_comparison, &ThreadPools::admin, BodySize::source},
      {"GET", "/similar/{}", Audience::user, show_comparison},
      {"GET", "/similar/{}/pairs/{}", Audience::user, get_page<show_similar_pair>,
       &ThreadPools::admin},
      form_route("/similar/{review}/pairs/{pair}/strike/{id}", "strikeFromPair", show_similar_pair),
      {"GET", "/similar/{}/page.html", Audience::user, download_comparison, &ThreadPools::admin}};
}

}  // namespace grader::web
