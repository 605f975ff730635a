#include "web/review/views.hpp"

#include <optional>
#include <vector>

#include "app/events.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "contest/contest.hpp"
#include "report/facts.hpp"
#include "report/view.hpp"
#include "web/pages/views.hpp"
#include "web/refusals.hpp"

namespace grader::web {

namespace {

std::string review_url(std::string_view path, const std::string& problem,
                       const std::string& event) {
  std::vector<std::string> parts;
  if (!problem.empty()) parts.push_back("problem=" + url_encoded(problem));
  if (!event.empty()) parts.push_back("in=" + url_encoded(event));
  return fmt::format("{}?{}", path, join(parts, "&"));
}

}  // namespace

app::Scope staff_scope_in_query(const Call& call) {
  return app::staff_scope(call.caller(), call.query["problem"],
                          app::event_if_named(call.caller(), call.query["in"]));
}

app::Scope problem_scope_in_query(const Call& call, app::Unnamed unnamed) {
  return app::problem_scope(call.caller(), call.query["problem"],
                            app::event_if_named(call.caller(), call.query["in"]), unnamed);
}

Json review_view(const Call& call, const app::Scope& scope, std::string_view path) {
  const std::string event = name_of(scope.event);
  const auto link = [](const std::string& label, const std::string& url, bool current) {
    return Json{{"label", label}, {"url", url}, {"current", current}};
  };
  const auto tab = [&](const char* label, std::string_view to) {
    return link(label, review_url(to, scope.problem, event), to == path);
  };
  Json tabs{tab("Failures", "/failures"), tab("Similar work", "/similar"),
            tab("Stress", "/stress")};
  const std::vector<std::string> problems = scope.problems();
  if (call.is_admin() && !problems.empty()) {
    tabs.push_back(link("Suggested tests", "/admin" + problem_url(problems[0]) + "/suggestions",
                        path == "/suggestions"));
  }
  Json choices = Json::array();
  if (scope.event_problems.size() > 1) {
    if (path == "/similar") {
      choices.push_back(link("All", review_url(path, "", event), scope.problem.empty()));
    }
    for (const std::string& id : scope.event_problems) {
      choices.push_back(link(id, review_url(path, id, event), id == scope.problem));
    }
  }
  const std::string event_url = scope.event && scope.event->is_contest()
                                    ? "/contests/" + event
                                    : "/courses/" + replaced(event, "/", "/assignments/");
  return {{"scope",
           {{"name", event.empty() ? scope.problem : event},
            {"url", event.empty() ? problem_url(scope.problem) : event_url},
            {"problem", scope.problem},
            {"event", event},
            {"action", review_url(path, scope.problem, event)},
            {"tabs", tabs},
            {"has_choices", !choices.empty()},
            {"choices", choices}}}};
}

void add_recent_reviews(const Call& call, const app::Scope& scope, std::string_view kind,
                        Json& view) {
  for (const Review& review : app::recent_reviews(call.caller(), scope, kind)) {
    view["any_recent"] = true;
    view["recent"].push_back({{"url", fmt::format("/{}/{}", kind, review.id)},
                              {"title", review.title},
                              {"queued", time_view(review.queued_at)}});
  }
}

void add_review_state(const Review& review, Json& view) {
  view["review"] = {
      {"id", review.id}, {"title", review.title}, {"queued", time_view(review.queued_at)}};
  view["unsettled"] = !review.done;
  if (!review.fault.empty()) view["error"] = as_sentence(review.fault);
}

Json review_json(const Review& review) {
  const bool failed = !review.fault.empty();
  return {{"id", review.id},
          {"status", !review.done ? "queued"
                     : failed     ? "failed"
                                  : "done"},
          {"error", failed ? Json(review.fault) : Json()}};
}

Json failure_view(Verdict verdict, const std::string& message,
                  const std::optional<Evidence>& evidence) {
  Json view{{"verdict", verdict_view(verdict)}, {"message", message_above(message, evidence)}};
  if (!evidence) return view;
  view["evidence"] = evidence_view(*evidence);
  view["evidence"]["is_anothers"] = true;
  return view;
}

}  // namespace grader::web
