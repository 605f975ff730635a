#include <nlohmann/json.hpp>

#include "app/events.hpp"
#include "app/review/failures.hpp"
#include "app/review/similar.hpp"
#include "app/review/stressing.hpp"
#include "app/review/suggestions.hpp"
#include "catalog/program_files.hpp"
#include "report/comparison.hpp"
#include "report/failure_groups.hpp"
#include "report/stress.hpp"
#include "web/api/json_body.hpp"
#include "web/responses.hpp"
#include "web/review/views.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

/// As it would be typed: a number too. "" if it is missing.
std::string typed_at(const Json& body, const char* key) {
  if (!has_key(body, key)) return "";
  return body[key].is_number() ? body[key].dump() : string_at(body, key);
}

Response get_failure_groups(Call& call) {
  const app::Scope scope = problem_scope_in_query(call);
  Json items;
  const Failures failures = app::group_failures(call.caller(), scope, call.query_flag("all"));
  for (const FailureGroup& group : failures.groups) items.push_back(failure_group_json(group));
  return items_response(std::move(items));
}

Response post_comparison(Call& call) {
  const Json body = parse_body(call.request().body);
  refuse_unknown_keys(body, {"problem", "in", "with", "starter", "min"});
  const app::Scope scope =
      app::staff_scope(call.caller(), typed_at(body, "problem"),
                       app::event_if_named(call.caller(), typed_at(body, "in")));
  app::ComparisonSettings settings;
  settings.earlier = strings_at(body, "with");
  settings.least = typed_at(body, "min");
  std::ranges::transform(strings_at(body, "starter"), std::back_inserter(settings.starter),
                         [](const std::string& text) {
                           return SourceFile{"starter", text};
                         });
  return accepted_response("similar", app::queue_comparison(call.caller(), scope, settings));
}

Response get_comparison(Call& call) {
  const Review review =
      app::staff_review(call.caller(), call.id_in_path(0), app::comparison_kind_name);
  Json object = review_json(review);
  if (review.has_result()) {
    const Comparison comparison = app::comparison_of(call.caller(), review);
    object["items"] = pairs_json(comparison);
    object["notes"] = comparison.notes;
  }
  return json_response(object);
}

Program posted_program(const Config& config, const Json& object) {
  const std::string name = string_at(object, "filename");
  const std::string source = string_at(object, "source");
  return make_program(config, name, {{name, source}}, typed_at(object, "language"),
                      config.source_limit);
}

Response post_stress(Call& call) {
  const Json body = parse_body(call.request().body);
  refuse_unknown_keys(body, {"problem", "in", "filename", "source", "language", "against", "time"});
  const app::Scope scope =
      app::problem_scope(call.caller(), typed_at(body, "problem"),
                         app::event_if_named(call.caller(), typed_at(body, "in")));
  app::StressRequest request;
  request.program = posted_program(call.config(), body);
  if (has_key(body, "against")) request.against = posted_program(call.config(), body["against"]);
  request.time = typed_at(body, "time");
  return accepted_response("stress", app::queue_stress(call.caller(), scope, request));
}

Response get_stress(Call& call) {
  const Review review = app::staff_review(call.caller(), call.id_in_path(0), "stress");
  Json object = review_json(review);
  if (review.has_result()) object.update(stress_json(app::stress_result_of(review)));
  return json_response(object);
}

Response get_suggestions(Call& call) {
  const Suggestions all = app::suggestions_for(call.caller(), call.parts[0]);
  Json items = Json::array();
  for (const Suggestion& one : all.list) items.push_back(suggestion_json(one));
  return json_response({{"items", items},
                        {"next", nullptr},
                        {"status", all.is_settled() ? "done" : "queued"},
                        {"stressed", all.stressed},
                        {"waiting", all.waiting},
                        {"errors", all.faults}});
}

Response post_suggestions(Call& call) {
  const Json body = call.request().body.empty() ? Json::object() : parse_body(call.request().body);
  refuse_unknown_keys(body, {"time"});
  return json_response(
      {{"queued", app::find_suggestions(call.caller(), call.parts[0], typed_at(body, "time"))}},
      202);
}

}  // namespace

Routes review_api_routes() {
  constexpr auto slow = &ThreadPools::admin;
  return {{"GET", "/api/v1/failures", Audience::user, get_failure_groups},
          {"POST", "/api/v1/similar", Audience::user, post_comparison, slow, BodySize::source},
          {"GET", "/api/v1/similar/{}", Audience::user, get_comparison},
          {"POST", "/api/v1/stress", Audience::user, post_stress, slow, BodySize::source},
          {"GET", "/api/v1/stress/{}", Audience::user, get_stress},
          {"GET", "/api/v1/problems/{}/suggestions", Audience::admin, get_suggestions},
          {"POST", "/api/v1/problems/{}/suggestions", Audience::admin, post_suggestions, slow}};
}

}  // namespace grader::web
