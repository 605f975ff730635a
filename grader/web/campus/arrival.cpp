#include "web/campus/arrival.hpp"

#include <algorithm>
#include <chrono>

#include "app/people/sessions.hpp"
#include "base/log.hpp"
#include "base/unicode.hpp"
#include "campus/peer.hpp"
#include "web/auth/guards.hpp"
#include "web/campus/arrivals.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

constexpr std::string_view arrival_cookie = "grader_arrival";

Response let_in(Call& call, const Arrival& arrival) {
  const PersonId before = call.person();
  const bool was_admin = call.is_admin();
  const app::Entry entry = app::enter(call.caller(), arrival.outsider.login, arrival.entrance);
  call.actor = app::actor_of_session(*call.backend, entry.session);
  const std::string path = arrival.then(call);
  Response response = redirect(path);
  if (entry.ended_password && call.config().login.passwords) {
    response =
        page(call, "arrived", "You are logged in", {{"source", arrival.source}, {"next", path}});
  }
  // An admin who is logged in here stays one.
  if (was_admin && before == call.person()) {
    app::log_out(call.caller(), entry.session);
  } else {
    response.headers["Set-Cookie"] =
        session_cookie(call.config(), entry.session, app::session_lifetime);
  }
  return response;
}

std::string arrival_key(const Call& call) {
  return cookie_of(call.request(), cookie_name(call.config(), arrival_cookie));
}

Response arrival_is_over(const Call& call) {
  if (call.actor.user) return redirect("/");
  return refused_arrival(
      call, "the question about an existing account was answered too late",
      "This page is out of date. Log in again, or open the link in your course again.");
}

Response ask_whose(Call& call) {
  const auto arrival =
      call.shared.arrivals->undecided.peek(arrival_key(call), call.request().arrived_at);
  if (!arrival) return arrival_is_over(call);
  const app::Outsider& who = arrival->outsider;
  const bool by_launch = arrival->entrance == app::Entrance::launch;
  const LoginConfig& ways = call.config().login;
  const std::vector<User> alike = app::recognise(call.backend->database(), {who}).at(0).alike;
  return page(call, "whose_account", "Do you have an account here?",
              {{"source", arrival->source},
               {"name", harmless_line(who.full_name.empty() ? who.user_name : who.full_name)},
               {"email", harmless_line(who.email)},
               {"own", app::could_link_own(call.caller(), who)},
               {"subject", harmless_line(who.login.subject)},
               {"person", number_of(call.person())},
               {"by_launch", by_launch},
               {"claims_account", who.claims_account},
               {"may_log_in", ways.passwords || (by_launch && !ways.oidc.issuer.empty())},
               {"from_platform", !by_launch && std::ranges::any_of(alike, &User::has_login)}});
}

Response decide_whose(Call& call) {
  auto& undecided = call.shared.arrivals->undecided;
  const auto arrival = undecided.peek(arrival_key(call), call.request().arrived_at);
  if (!arrival) return arrival_is_over(call);
  const Form form = Form::of_body(call.request());
  // In another tab, someone else may have arrived or logged in since.
  if (form["subject"] != harmless_line(arrival->outsider.login.subject) ||
      form["person"] != std::to_string(number_of(call.person()))) {
    return redirect("/login/whose");
  }
  if (form["account"] == "own") {
    app::link_login(call.caller(), app::require_user(call.actor).id, arrival->outsider);
  } else if (form["account"] == "new") {
    app::settle_accounts(call.caller(), {arrival->outsider}, app::IfAlike::make_account);
  } else {
    if (call.actor.user) app::log_out(call.caller(), session_of(call));
    return redirect("/login?next=/login/whose");
  }
  undecided.take(arrival_key(call), call.request().arrived_at);
  return let_in(call, *arrival);
}

}  // namespace

Arrivals::Arrivals(const OidcConfig& config)
    : provider({config.issuer, config.client_id, config.client_secret}) {
  try {
    if (!config.issuer.empty()) campus::checked_origin(config.issuer);
  } catch (const campus::Refused& refusal) {
    throw InputError("login.oidc.issuer: {}", refusal.what());
  }
}

Response arrive(Call& call, Arrival arrival) {
  // A route that is open to all has not identified the caller.
  call.actor = app::actor_of_session(*call.backend, session_of(call));
  if (app::settle_arrival(call.caller(), arrival.outsider)) return let_in(call, arrival);
  Response response = redirect("/login/whose");
  response.headers["Set-Cookie"] = cookie_header(
      call.config(), arrival_cookie,
      call.shared.arrivals->undecided.put(std::move(arrival), call.request().arrived_at),
      std::chrono::minutes(30));
  return response;
}

Response refused_arrival(const Call& call, const std::string& reason, const std::string& advice,
                         int status) {
  log_warning("refused a log-in at {} from {}: {}", call.request().path(), client_address(call),
              reason);
  return page(call, "error", "You could not be logged in",
              {{"status", status},
               {"error", advice},
               {"log_in", call.request().path().starts_with("/login")}},
              status);
}

Routes arrival_routes() {
  return {{"GET", "/login/whose", Audience::visitor, ask_whose},
          {"POST", "/login/whose", Audience::visitor, decide_whose, &ThreadPools::campus}};
}

}  // namespace grader::web
