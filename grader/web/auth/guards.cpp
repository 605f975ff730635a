#include "web/auth/guards.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/core.h>

#include "app/courses/courses.hpp"
#include "app/courses/teachers.hpp"
#include "app/people/sessions.hpp"
#include "app/problems/versions/history.hpp"
#include "app/submissions/runs.hpp"
#include "base/text.hpp"
#include "web/auth/basic.hpp"
#include "web/auth/exam_routes.hpp"
#include "web/refusals.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

bool is_behind_tls(const Config& config) {
  return public_origin(config).starts_with("https://");
}

constexpr std::string_view session_cookie_name = "grader_session";

/// A whole class may share a stranger's address, so past the rate they are slowed and not refused.
void pace_stranger(Call& call, const Route& route) {
  if (call.shared.requests.take(fmt::format("{} {}", client_address(call), route.pattern))) return;
  call.answer_after = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
}

void check_rate(Call& call, const User& user, const Route& route) {
  // Counted apart, so that a user's own page views never cost them a form.
  if (call.shared.requests.take(fmt::format("{} {}", route.method, user.id))) return;
  call.answer_after = std::chrono::steady_clock::now() + std::chrono::milliseconds(250);
  throw HttpError(429, fmt::format("more than {} requests a second; try again in a second",
                                   call.config().server.requests_per_second));
}

std::optional<std::string_view> token_in(const Request& request) {
  const std::string_view judge0_token = request.header("x-auth-token");
  if (is_for_judge0(request) && !judge0_token.empty()) return trimmed(judge0_token);
  const std::string_view authorization = request.header("authorization");
  constexpr std::string_view scheme = "bearer ";
  if (!lowercase(authorization).starts_with(scheme)) return std::nullopt;
  return trimmed(authorization.substr(scheme.size()));
}

app::Actor identify(Call& call) {
  if (const auto basic = basic_credentials(call.request())) return actor_of_basic(call, *basic);
  if (const auto token = token_in(call.request()))
    return app::actor_of_token(*call.backend, *token);
  const std::string session = session_of(call);
  return session.empty() ? app::Actor{} : app::actor_of_session(*call.backend, session);
}

/// Browsers tell where a request comes from, in headers that no page can set. A request with
/// neither is a script's, and may pass only if no cookie vouches for it.
bool may_be_forged(const Call& call) {
  const Request& request = call.request();
  const std::string_view site = request.header("sec-fetch-site");
  if (!site.empty()) return site != "same-origin" && site != "none";
  const std::string origin = lowercase(request.header("origin"));
  if (origin.empty()) return !session_of(call).empty() && !token_in(request);
  const std::string host = lowercase(request.header("host"));
  return origin != origin_of(call) && (is_behind_tls(call.config()) || origin != "http://" + host);
}

}  // namespace

std::string public_origin(const Config& config) {
  const std::string url = lowercase(config.server.public_url);
  return url.substr(0, url.find('/', std::string_view("https://").size()));
}

std::string origin_of(const Call& call) {
  const std::string configured = public_origin(call.config());
  return configured.empty() ? "http://" + lowercase(call.request().header("host")) : configured;
}

std::string local_path(const std::string& next) {
  const bool plain =
      std::ranges::all_of(next, [](char c) { return c > ' ' && c <= '~' && c != '\\'; });
  return plain && next.starts_with('/') && !next.starts_with("//") ? next : "/";
}

std::string client_address(const Call& call) {
  const Request& request = call.request();
  const bool from_proxy = !call.config().server.public_url.empty() &&
                          (request.peer.starts_with("127.") || request.peer == "::1");
  // The last entry is the proxy's own; the visitor may have written the others.
  const std::string_view forwarded = trimmed(split(request.header("x-forwarded-for"), ',').back());
  return from_proxy && !forwarded.empty() ? std::string(forwarded.substr(0, 64)) : request.peer;
}

std::string cookie_name(const Config& config, std::string_view name) {
  // With this prefix, a browser lets no neighbouring host set the cookie.
  return fmt::format("{}{}", is_behind_tls(config) ? "__Host-" : "", name);
}

std::string cookie_header(const Config& config, std::string_view name, const std::string& value,
                          Duration lifetime) {
  return fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}",
                     cookie_name(config, name), value,
                     std::chrono::duration_cast<std::chrono::seconds>(lifetime).count(),
                     is_behind_tls(config) ? "; Secure" : "");
}

std::string session_of(const Call& call) {
  return cookie_of(call.request(), cookie_name(call.config(), session_cookie_name));
}

std::string session_cookie(const Config& config, const std::string& session, Duration lifetime) {
  return cookie_header(config, session_cookie_name, session, lifetime);
}

void admit(Call& call, const Route& route) {
  if (route.access == Audience::open) return pace_stranger(call, route);
  call.actor = identify(call);
  call.actor.address = client_address(call);
  if (const auto& user = call.actor.user) {
    call.exchange->identify(user->name);
    check_rate(call, *user, route);
  } else {
    pace_stranger(call, route);
  }
  if (route.access != Audience::visitor) app::require_user(call.actor);
  if (route.method != "GET" && may_be_forged(call)) {
    throw HttpError(403,
                    "the request did not come from this site's own pages; behind a proxy, set "
                    "server.public_url");
  }
  if (route.access == Audience::admin) app::require_admin(call.actor);
  confine_to_exam(call, route);
  // Before so large a body is received.
  if (route.body == BodySize::run) app::require_runs(call.caller());
  if (route.body == BodySize::download)
    app::require(app::find_course(call.caller(), call.parts[0]), &app::EventCapabilities::see_work);
  if (route.body == BodySize::package && !call.is_admin())
    call.parts.empty() ? app::require_teacher(call.caller())
                       : app::require_editor(call.caller(), call.parts[0]);
}

void add_standard_headers(Response& response) {
  response.headers.insert({
      {"Content-Security-Policy",
       "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
       "font-src 'self'; connect-src 'self'; frame-src 'self'; form-action 'self'; "
       "base-uri 'none'; frame-ancestors 'none'"},
      {"X-Content-Type-Options", "nosniff"},
      {"Referrer-Policy", "same-origin"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"Cache-Control", "no-store"},
  });
}

}  // namespace grader::web
