#include <chrono>

#include "base/digest.hpp"
#include "base/text.hpp"
#include "campus/peer.hpp"
#include "web/auth/guards.hpp"
#include "web/campus/arrivals.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

constexpr std::string_view oidc_cookie = "grader_oidc";

/// Ties a log-in to the browser that began it, so that nobody can finish theirs in another's.
std::string oidc_browser(const Call& call) {
  return cookie_of(call.request(), cookie_name(call.config(), oidc_cookie)).substr(0, 48);
}

Response leave_for_provider(Call& call) {
  const Timestamp now = call.request().arrived_at;
  OidcVisit visit{
      .attempt = {origin_of(call).substr(0, 300) + "/login/oidc", random_hex(24), random_hex(32)},
      .browser = oidc_browser(call),
      .next = local_path(call.query["next"].substr(0, 500))};
  // One that is there stays, for log-ins in other tabs.
  if (!is_plain_name(visit.browser)) visit.browser = random_hex(24);
  Arrivals& arrivals = *call.shared.arrivals;
  Response response =
      redirect(arrivals.provider.login_url(visit.attempt, arrivals.visits.put(visit, now), now));
  response.headers["Set-Cookie"] =
      cookie_header(call.config(), oidc_cookie, visit.browser, std::chrono::minutes(15));
  return response;
}

app::Outsider outsider_from_claims(const Json& claims, const OidcConfig& config) {
  const Json verified = claims.value("email_verified", Json());
  return {.login = {campus::text_at(claims, "iss"), campus::text_at(claims, "sub")},
          .user_name = campus::text_at(claims, "preferred_username"),
          .full_name = campus::text_at(claims, "name"),
          .email = campus::text_at(claims, "email"),
          .email_is_verified = verified == true || verified == "true" ||
                               (verified.is_null() && config.trust_addresses)};
}

Response return_from_provider(Call& call) {
  const Timestamp now = call.request().arrived_at;
  const OidcConfig& config = call.config().login.oidc;
  Arrivals& arrivals = *call.shared.arrivals;
  const std::optional<OidcVisit> visit = arrivals.visits.take(call.query["state"], now);
  if (!visit || visit->browser != oidc_browser(call)) {
    return refused_arrival(call,
                           visit ? "the state is another browser's, or the site has another "
                                   "address than the one it was opened at"
                                 : "the state is unknown, used, or over 15 minutes old",
                           "This log-in is used up, took too long, or began in another browser. "
                           "Allow cookies for this site, and log in again.");
  }
  if (const std::string error = call.query["error"]; !error.empty()) {
    return refused_arrival(
        call, "the provider answered " + campus::quoted_text(error),
        fmt::format(
            "{} did not let you in. Log in again and, if it asks, agree to share your name.",
            config.name));
  }
  const Json claims =
      arrivals.provider.redeem(visit->attempt, call.query["code"], call.shared.key_sets, now);
  return arrive(call, {outsider_from_claims(claims, config), app::Entrance::provider, config.name,
                       [next = visit->next](Call&) { return next; }});
}

Response log_in_by_provider(Call& call) {
  const OidcConfig& config = call.config().login.oidc;
  if (config.issuer.empty()) throw NotFound("this site has no campus log-in");
  try {
    const bool is_back = !(call.query["state"] + call.query["code"] + call.query["error"]).empty();
    return is_back ? return_from_provider(call) : leave_for_provider(call);
  } catch (const campus::Refused& refusal) {
    return refused_arrival(
        call, refusal.what(),
        fmt::format("The answer from {} could not be trusted. Log in again. If that fails too, "
                    "tell this site's admin, whose log has the cause.",
                    config.name));
  } catch (const campus::Unreachable& failure) {
    return refused_arrival(
        call, failure.what(),
        fmt::format("{} did not answer as it should. Log in again in a minute. If that fails too, "
                    "tell this site's admin, whose log has the cause.",
                    config.name),
        502);
  }
}

}  // namespace

Routes oidc_routes() {
  return {{"GET", "/login/oidc", Audience::visitor, log_in_by_provider, &ThreadPools::campus}};
}

}  // namespace grader::web
