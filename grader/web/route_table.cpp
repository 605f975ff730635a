#include "web/route_table.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "web/refusals.hpp"
#include "web/responses.hpp"

namespace grader::web {
namespace {

std::optional<std::vector<std::string>> match_path(std::string_view pattern,
                                                   std::string_view path) {
  std::vector<std::string> parts;
  for (std::size_t at = pattern.find("{}"); at != std::string_view::npos; at = pattern.find("{}")) {
    if (!path.starts_with(pattern.substr(0, at))) return std::nullopt;
    const std::string_view part = path.substr(at, path.find('/', at) - at);
    if (part.empty()) return std::nullopt;
    parts.push_back(url_decoded(part));
    path.remove_prefix(at + part.size());
    pattern.remove_prefix(at + 2);
  }
  if (pattern != path) return std::nullopt;
  return parts;
}

/// The nearest page above a form's action, but for the actions that lie elsewhere.
std::string page_of_form(const Routes& routes, std::string_view action) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 2> elsewhere{
      {{"/admin/class", "/admin/users"}, {"/admin/import", "/admin/problems"}}};
  for (std::string_view path = action; !path.empty(); path = path.substr(0, path.rfind('/'))) {
    const auto shows_it = [&](const Route& route) {
      return route.method == "GET" && match_path(route.pattern, path);
    };
    if (std::ranges::any_of(routes, shows_it)) return std::string(path);
    for (const auto& [from, to] : elsewhere) {
      if (path == from) return std::string(to);
    }
  }
  return "/";
}

Response refuse_method(Call& call) {
  Response response = refusal_response(call, {405, "this address takes " + call.parts[0]});
  response.headers["Allow"] = call.parts[0];
  return response;
}

Response refuse_address(Call& /*call*/) {
  throw NotFound("there is nothing at this address");
}

Response return_to_form(Call& call) {
  return redirect(call.parts[0]);
}

const Route wrong_method{"GET", "", Audience::visitor, refuse_method};
const Route wrong_address{"GET", "", Audience::visitor, refuse_address};
const Route form_action{"GET", "", Audience::visitor, return_to_form};

}  // namespace

Routes all_routes() {
  Routes all;
  for (const auto routes_of_part : {account_routes,
                                    arrival_routes,
                                    action_routes,
                                    admin_activity_routes,
                                    admin_audit_routes,
                                    admin_identity_routes,
                                    admin_problem_routes,
                                    admin_queue_routes,
                                    admin_suggestion_routes,
                                    admin_user_routes,
                                    api_routes,
                                    assignment_form_routes,
                                    clics_routes,
                                    contest_api_routes,
                                    contest_event_routes,
                                    contest_form_routes,
                                    contest_jury_routes,
                                    contest_routes,
                                    contest_standings_routes,
                                    course_api_routes,
                                    course_routes,
                                    download_routes,
                                    draft_routes,
                                    enroll_routes,
                                    event_routes,
                                    failure_routes,
                                    assignment_team_routes,
                                    exam_routes,
                                    fill_routes,
                                    gradebook_routes,
                                    judge0_routes,
                                    launch_routes,
                                    marking_routes,
                                    monitoring_routes,
                                    oidc_routes,
                                    people_api_routes,
                                    platform_routes,
                                    problem_change_routes,
                                    problem_form_routes,
                                    problem_list_routes,
                                    problem_routes,
                                    review_api_routes,
                                    run_routes,
                                    scoreboard_routes,
                                    similar_routes,
                                    static_file_routes,
                                    stress_routes,
                                    mutant_routes,
                                    submission_routes,
                                    regrade_routes,
                                    rejudge_routes}) {
    const Routes some = routes_of_part();
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

RouteMatch find_route(const Routes& routes, const Request& request) {
  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  std::string_view path = request.path();
  // As Judge0's own manual writes them.
  if (is_for_judge0(request) && path.ends_with('/')) path.remove_suffix(1);
  std::vector<std::string> allowed;
  for (const Route& route : routes) {
    auto parts = match_path(route.pattern, path);
    if (!parts) continue;
    if (route.method == method) return {route, std::move(*parts)};
    if (std::ranges::count(allowed, route.method) == 0) allowed.emplace_back(route.method);
  }
  if (allowed.empty()) return {wrong_address, {}};
  if (method == "GET" && !wants_json(request))
    return {form_action, {page_of_form(routes, request.path())}};
  return {wrong_method, {join(allowed, ", ")}};
}

}  // namespace grader::web
