#include "web/api/actions.hpp"

#include <string>
#include <vector>

#include "base/text.hpp"
#include "web/api/json_body.hpp"
#include "web/responses.hpp"

namespace grader::web {
namespace {

Response post_action(const Call& call, const actions::Action& action, Values values) {
  // Routes for uploads take dry_run in the query, so a script may well try that here.
  if (call.query.has("dry_run"))
    throw InputError("this route takes no \"dry_run\" in its address; nothing was changed");
  const Json body = call.request().body.empty() ? Json::object() : parse_body(call.request().body);
  std::vector<std::string> keys;
  for (const actions::Field& field : action.fields) {
    if (field.is_in_body()) keys.push_back(field.key);
  }
  refuse_unknown_keys(body, keys);
  for (const auto& [key, value] : body.items()) {
    if (std::any_of(value.begin(), value.end(), std::mem_fn(&Json::is_object)) ||
        value.is_object()) {
      throw InputError("\"{}\" must be a text, a number or a list", key);
    }
    values.by_key[key] = actions::as_typed(value);
  }
  try {
    return json_response(actions::perform(action, call.caller(), std::move(values)).value);
  } catch (const actions::Unconfirmed& dry_run) {
    return json_response(actions::preview_json(dry_run.preview));
  }
}

}  // namespace

Route route_for(const actions::Action& action, std::string_view pattern,
                const std::function<Response(Call&, Values)>& handler) {
  Route route{"POST", "", action.is_for_admins() ? Audience::admin : Audience::user};
  std::vector<std::string> keys;
  for (const std::string_view part : split(pattern.substr(1), '/')) {
    if (part.starts_with('{')) keys.emplace_back(part);
    route.pattern.append("/").append(part.starts_with('{') ? "{}" : part);
  }
  route.handler = [keys, handler](Call& call) {
    Values values;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      values.by_key[keys[i]] = keys[i] == "{assignment}" ? call.assignment_path() : call.parts[i];
    }
    return handler(call, std::move(values));
  };
  route.pool = action.is_quick ? &ThreadPools::writes : &ThreadPools::admin;
  return route;
}

Routes action_routes() {
  Routes routes;
  for (const actions::Action& action : actions::all_actions()) {
    if (action.route.empty()) continue;
    routes.push_back(
        route_for(action, "/api/v1" + action.route, [&action](Call& call, Values values) {
          return post_action(call, action, std::move(values));
        }));
  }
  return routes;
}

}  // namespace grader::web
