#include "stand_in.hpp"

#include <algorithm>

#include "base/digest.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "campus/jwt.hpp"
#include "web/http/form.hpp"

namespace grader::testing {
namespace {

const std::string& stand_in_key() {
  static const std::string key = campus::new_private_key();
  return key;
}

std::string scope_named(const std::string& part, const std::string& name) {
  return fmt::format("https://purl.imsglobal.org/spec/{}/scope/{}", part, name);
}

/// Moodle labels some of its JSON as HTML too.
web::Response as_html(const std::string& body) {
  return {.type = "text/html", .body = body};
}

web::Response self_posting_form(const std::string& action, const Fields& fields) {
  std::string inputs;
  for (const auto& [name, value] : fields)
    inputs += fmt::format(R"(<input type="hidden" name="{}" value="{}">)", name, value);
  return as_html(
      fmt::format(R"(<form method="post" action="{}">{}</form><script>document.forms[0].submit())"
                  "</script>",
                  action, inputs));
}

}  // namespace

std::string lti(const std::string& name, const std::string& part) {
  return fmt::format("https://purl.imsglobal.org/spec/{}/claim/{}", part, name);
}

StandIn::StandIn(const Clock& clock, const std::string& host)
    : clock_(clock),
      server_({.listen = "127.0.0.1:0",
               .request_time = std::chrono::seconds(60),
               .scratch = scratch_.path(),
               .on_request = [this](const std::shared_ptr<web::Exchange>& exchange) {
                 if (!exchange->request().has_body) return answer(exchange);
                 exchange->read_body(mib, [this, exchange](web::Exchange::Body body) {
                   if (body == web::Exchange::Body::received) answer(exchange);
                 });
               }}) {
  url = "http://" + replaced(server_.address(), "127.0.0.1", host);
  stand_in_key();
  server_.start();
}

std::shared_ptr<StandIn::State> StandIn::state() {
  mutex_.lock();
  return {&state_, [this](State*) { mutex_.unlock(); }};
}

Platform StandIn::registration() const {
  return {.name = "lms",
          .issuer = url,
          .client_id = "judge",
          .auth_url = url + "/auth",
          .token_url = url + "/token",
          .keys_url = url + "/keys",
          .deployments = {"7"}};
}

StandIn::Json StandIn::member(const std::string& subject, const std::string& name,
                              const std::string& role) {
  return {
      {"user_id", subject}, {"name", name}, {"roles", Json::array({role})}, {"status", "Active"}};
}

StandIn::Json StandIn::launch(const std::string& subject, const std::string& name,
                              const std::string& role, const std::string& assignment) const {
  Json claims{{"iss", url}, {"aud", "judge"}, {"sub", subject}, {"name", name}};
  claims[lti("version")] = "1.3.0";
  claims[lti("message_type")] = "LtiResourceLinkRequest";
  claims[lti("deployment_id")] = "7";
  claims[lti("resource_link")] = {{"id", "1"}};
  claims[lti("roles")] = Json::array({"http://purl.imsglobal.org/vocab/lis/v2/membership#" + role});
  claims[lti("context")] = {{"id", "c1"}, {"label", "CS 101"}, {"title", "Programming <1>"}};
  claims[lti("namesroleservice", "lti-nrps")] = {{"context_memberships_url", url + "/members"}};
  Json& grades = claims[lti("endpoint", "lti-ags")];
  grades["scope"] =
      Json::array({scope_named("lti-ags", "score"), scope_named("lti-ags", "lineitem.readonly")});
  grades["lineitems"] = url + "/columns";
  if (assignment.empty()) return claims;
  grades["lineitem"] = fmt::format("{}/columns/{}?type_id=7", url, assignment);
  claims[lti("custom")] = {{"assignment", assignment}};
  return claims;
}

StandIn::Json StandIn::request_for_choice(const std::string& subject,
                                          const std::string& name) const {
  Json claims = launch(subject, name, "Instructor");
  claims[lti("message_type")] = "LtiDeepLinkingRequest";
  claims[lti("deep_linking_settings", "lti-dl")] = {
      {"deep_link_return_url", url + "/return?a=1&b=2"}, {"data", "opaque"}};
  return claims;
}

std::string StandIn::token(Json claims, const std::string& nonce) const {
  const auto now =
      std::chrono::floor<std::chrono::seconds>(clock_.now()).time_since_epoch().count();
  claims.emplace("iat", now);
  claims.emplace("exp", now + 60);
  claims["nonce"] = nonce;
  return campus::sign(claims, stand_in_key());
}

Fields StandIn::login_fields() const {
  return {{"iss", url}, {"client_id", "judge"}, {"login_hint", "2"}, {"lti_message_hint", "hint"}};
}

std::string StandIn::framing_page(const Json& claims) {
  const std::string hint = random_hex(4);
  state()->launches[hint] = claims;
  return fmt::format("{}/activity?hint={}", url, hint);
}

StandIn::Json StandIn::signed_by_judge(const std::string& jwt) const {
  const std::lock_guard lock(mutex_);
  return campus::KeySet(state_.judge_keys.dump()).signed_claims(jwt);
}

double StandIn::points(const std::string& column, const std::string& subject) {
  const auto locked = state();
  const auto found = locked->scores.find(fmt::format("{}/{}", column, subject));
  if (found == locked->scores.end() || found->second.is_null()) return -1;
  return found->second.at("scoreGiven");
}

void StandIn::answer(const std::shared_ptr<web::Exchange>& exchange) {
  const std::lock_guard lock(mutex_);
  const web::Request& request = exchange->request();
  const web::Response silence{.delay = std::chrono::hours(1)};
  ++state_.requests;
  for (const auto& [text, status] : state_.faults) {
    if (request.target.find(text) != std::string::npos)
      return exchange->respond(status == 0 ? silence : web::Response{.status = status});
  }
  web::Response response;
  try {
    response = is_among(request.path(), "/activity /start /auth /return /favicon.ico")
                   ? serve_browser(request)
                   : serve_judge(request);
  } catch (const std::exception& error) {
    response = {.status = 400, .type = "text/plain", .body = error.what()};
  }
  const bool is_lost = state_.loses_answers && request.path().ends_with("/scores");
  exchange->respond(is_lost ? silence : response);
}

web::Response StandIn::serve_browser(const web::Request& request) {
  const web::Form query = web::Form::of_query(request.query());
  if (request.path() == "/favicon.ico") return {};
  if (request.path() == "/activity") {
    return as_html(fmt::format(
        R"(<iframe src="/start?hint={}" width="1100" height="700"></iframe>)", query["hint"]));
  }
  if (request.path() == "/start") {
    const bool is_choice =
        state_.launches.at(query["hint"]).at(lti("message_type")) == "LtiDeepLinkingRequest";
    Fields fields = login_fields();
    fields["lti_message_hint"] = query["hint"];
    fields["target_link_uri"] = state_.judge_url + (is_choice ? "/lti/choose" : "/lti/launch");
    return self_posting_form(state_.judge_url + "/lti/login", fields);
  }
  if (request.path() == "/return") {
    state_.choice = signed_by_judge(web::Form::of_body(request)["JWT"]);
    return as_html("The choice is saved.");
  }
  const Json claims = state_.launches.at(query["lti_message_hint"]);
  state_.launches.erase(query["lti_message_hint"]);
  return self_posting_form(query["redirect_uri"], {{"state", query["state"]},
                                                   {"id_token", token(claims, query["nonce"])}});
}

web::Response StandIn::serve_judge(const web::Request& request) {
  const std::string path(request.path());
  const web::Form query = web::Form::of_query(request.query());
  const std::string bearer = replaced(request.header("authorization"), "Bearer ", "");
  if (path == "/keys")
    return as_html(Json{{"keys", Json::array({campus::public_key(stand_in_key())})}}.dump());
  if (path == "/configuration") {
    Json offer{{"issuer", url},
               {"authorization_endpoint", url + "/auth"},
               {"token_endpoint", url + "/token"},
               {"jwks_uri", url + "/keys"},
               {"registration_endpoint", url + "/register"}};
    offer.update(state_.configuration_changes);
    return as_html(offer.dump());
  }
  if (path == "/register") {
    if (bearer != "may-register") return {.status = 401};
    Json made = state_.registration = Json::parse(request.body);
    made["client_id"] = "judge";
    made["https://purl.imsglobal.org/spec/lti-tool-configuration"]["deployment_id"] = "7";
    return as_html(made.dump());
  }
  if (path == "/token") {
    const web::Form form = web::Form::of_body(request);
    const Json claims = signed_by_judge(form["client_assertion"]);
    const auto now =
        std::chrono::floor<std::chrono::seconds>(clock_.now()).time_since_epoch().count();
    if (form["grant_type"] != "client_credentials" || claims.at("sub") != "judge" ||
        claims.at("aud") != url + "/token" || claims.at("iat") > now || claims.at("exp") < now)
      return {.status = 400};
    const std::string made = random_hex(8);
    state_.tokens[made] = form["scope"];
    return as_html(Json{{"access_token", made}, {"expires_in", 3600}}.dump());
  }

  const std::string scope = path == "/members"
                                ? scope_named("lti-nrps", "contextmembership.readonly")
                            : path == "/groups"  ? scope_named("lti-gs", "contextgroup.readonly")
                            : path == "/columns" ? scope_named("lti-ags", "lineitem.readonly")
                                                 : scope_named("lti-ags", "score");
  if (!state_.tokens.contains(bearer) || state_.tokens[bearer] != scope) return {.status = 401};
  if (path == "/groups") return as_html(Json{{"groups", state_.groups}}.dump());
  if (path == "/columns") {
    Json items = Json::array();
    for (const auto& [id, resource] : state_.columns) {
      items.push_back(
          {{"id", fmt::format("{}/columns/{}?type_id=7", url, id)}, {"resourceId", resource}});
    }
    return as_html(items.dump());
  }
  if (path == "/members") {
    const auto first = static_cast<std::size_t>(whole_number(query["from"]).value_or(0));
    Json some = Json::array();
    for (std::size_t i = first; i < std::min(first + 2, state_.roster.size()); ++i)
      some.push_back(state_.roster[i]);
    web::Response response = as_html(Json{{"members", some}}.dump());
    std::string& links = response.headers["Link"] =
        fmt::format(R"(<{}/members>; rel="first")", url);
    if (first + 2 < state_.roster.size())
      links += fmt::format(R"(, <{}/members?from={}>; rel="next")", url, first + 2);
    return response;
  }
  if (!path.ends_with("/scores") || query["type_id"] != "7" ||
      request.header("content-type") != "application/vnd.ims.lis.v1.score+json")
    return {.status = 404};
  return take_score(std::string(split(path, '/').at(2)), Json::parse(request.body));
}

web::Response StandIn::take_score(const std::string& column, const Json& score) {
  const std::string subject = score.at("userId");
  const std::optional<Timestamp> time = parse_time(score.at("timestamp").get<std::string>());
  if (!time || !score.contains("activityProgress") || state_.not_students.contains(subject))
    return {.status = 400};
  const std::string key = fmt::format("{}/{}", column, subject);
  if (std::chrono::floor<std::chrono::seconds>(*time) <= state_.score_arrivals[key]) {
    ++state_.conflicts;
    return {.status = 409};
  }
  state_.score_arrivals[key] = std::chrono::floor<std::chrono::seconds>(clock_.now());
  state_.scores[key] = score.at("gradingProgress") == "FullyGraded" ? score : Json();
  ++state_.scores_taken;
  return {};
}

Client Visitor::client() const {
  std::string header = "Cookie: other=1";
  for (const auto& [name, value] : cookies) header += fmt::format("; {}={}", name, value);
  return {judge_url_, {header, "Sec-Fetch-Site: same-origin"}};
}

Reply Visitor::follow(Reply reply) {
  for (;;) {
    const std::string cookie = reply.headers["set-cookie"];
    const std::size_t equals = cookie.find('=');
    if (!cookie.empty())
      cookies[cookie.substr(0, equals)] = cookie.substr(equals + 1, cookie.find(';') - equals - 1);
    if (!reply.headers["location"].starts_with('/')) return reply;
    path = reply.headers["location"];
    reply = client().get(path);
  }
}

Reply Visitor::get(const std::string& target) {
  path = target;
  return follow(client().get(target));
}

Reply Visitor::post(const std::string& target, const Fields& form) {
  path = target;
  return follow(client().post(target, form));
}

Fields Visitor::begin(const StandIn& platform) {
  Reply reply = follow(Client{judge_url_, {"Sec-Fetch-Site: cross-site"}}.post(
      "/lti/login", platform.login_fields()));
  const std::string lead = platform.url + "/auth?";
  if (!reply.headers["location"].starts_with(lead))
    throw JudgeError("the launch did not begin: {}", reply.body);
  return web::Form::of_query(reply.headers["location"].substr(lead.size())).values();
}

Reply Visitor::finish(const StandIn& platform, const std::string& state, const std::string& token) {
  path = "/lti/launch";
  return follow(Client{judge_url_, {"Sec-Fetch-Site: cross-site", "Origin: " + platform.url}}.post(
      path, {{"state", state}, {"id_token", token}}));
}

Reply Visitor::launch(const StandIn& platform, const nlohmann::json& claims) {
  Fields asked = begin(platform);
  return finish(platform, asked["state"], platform.token(claims, asked["nonce"]));
}

std::string field_in(const Reply& page, const std::string& name) {
  const std::string lead = fmt::format(R"(name="{}" value=")", name);
  const std::size_t at = page.body.find(lead);
  if (at == std::string::npos) throw JudgeError("there is no field {} in: {}", name, page.body);
  const std::size_t start = at + lead.size();
  return page.body.substr(start, page.body.find('"', start) - start);
}

}  // namespace grader::testing
