#include <nlohmann/json.hpp>

#include "app/campus/logins.hpp"
#include "app/people/accounts.hpp"
#include "app/people/sessions.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "web/auth/guards.hpp"
#include "web/auth/guesses.hpp"
#include "web/pages/forms.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Response log_in_as(const Call& call, const User& user, const std::string& path) {
  Response response = redirect(path);
  response.headers["Set-Cookie"] =
      session_cookie(call.config(), app::log_in(call.caller(), user), app::session_lifetime);
  return response;
}

std::string new_password_of(const Form& form) {
  if (form["password"] != form["again"]) throw InputError("the two passwords differ");
  return form["password"];
}

/// The ways to log in that the config allows.
void add_login_ways(const Call& call, const std::string& next, Json& view) {
  const LoginConfig& login = call.config().login;
  view["passwords"] = login.passwords;
  if (login.oidc.issuer.empty()) return;
  view["provider"] = {{"name", login.oidc.name}, {"url", "/login/oidc?next=" + url_encoded(next)}};
}

Response login_page(const Call& call, Json view) {
  const Form form = sent_form(call);
  view["name"] = form["name"];
  view["next"] = local_path(form["next"]);
  view["registration"] = call.config().server.registration;
  add_login_ways(call, local_path(form["next"]), view);
  return page(call, "login", "Log in", std::move(view));
}

Response show_login(Call& call) {
  return call.actor.user ? redirect(local_path(call.query["next"])) : login_page(call, {});
}

Response log_in(Call& call) try {
  const Form form = Form::of_body(call.request());
  return log_in_as(call, check_guess(call, form["name"], form["password"]),
                   local_path(form["next"]));
} catch (const std::exception& error) {
  return form_again(call, error, login_page);
}

/// Opening the link does not use it up, since programs that show mail and chat open links.
Response show_entry(Call& call) {
  const std::string secret = call.query["secret"];
  return page(
      call, "login_once", "Log in",
      {{"secret", secret}, {"name", app::user_of_entry(call.caller(), secret, false).name}});
}

Response use_entry(Call& call) {
  return log_in_as(
      call, app::user_of_entry(call.caller(), Form::of_body(call.request())["secret"], true), "/");
}

Response log_out(Call& call) {
  app::log_out(call.caller(), session_of(call));
  Response response = redirect("/login");
  response.headers["Set-Cookie"] = session_cookie(call.config(), "", {});
  return response;
}

/// The form of /register and of /setup.
Response new_account_page(const Call& call, Json view) {
  const Form form = sent_form(call);
  const bool first_admin = call.request().path() == "/setup";
  view["action"] = call.request().path();
  view["name"] = form["name"];
  view["secret"] = form["secret"];
  return page(call, "new_account", first_admin ? "Make the first admin" : "Make an account",
              std::move(view));
}

Response show_registration(Call& call) {
  app::require_registration(call.caller());
  return new_account_page(call, {});
}

Response register_user(Call& call) {
  app::require_registration(call.caller());
  const Form form = Form::of_body(call.request());
  try {
    if (!call.shared.registrations.take(client_address(call))) {
      call.retry_after = call.shared.registrations.wait_for(client_address(call));
      throw HttpError(429, "too many accounts were made from this address; try again in " +
                               counted(call.retry_after.count(), "second"));
    }
    const User user = app::register_account(call.caller(), form["name"], new_password_of(form));
    log_info("{} registered from {}", user.name, client_address(call));
    return log_in_as(call, user, "/");
  } catch (const std::exception& error) {
    return form_again(call, error, new_account_page);
  }
}

Response show_setup(Call& call) {
  app::require_setup_secret(call.caller(), call.query["secret"]);
  return new_account_page(call, {});
}

Response make_first_admin(Call& call) {
  const Form form = Form::of_body(call.request());
  app::require_setup_secret(call.caller(), form["secret"]);
  try {
    const User user =
        app::set_up_first_admin(call.caller(), form["secret"], form["name"], new_password_of(form));
    return log_in_as(call, user, "/admin/users");
  } catch (const std::exception& error) {
    return form_again(call, error, new_account_page);
  }
}

Response account_page(const Call& call, Json view) {
  add_login_ways(call, "/account", view);
  view["has_password"] = call.actor.user->password.has_value();
  for (const Login& login : app::logins_for(call.caller(), call.person())) {
    view["issuers"].push_back(login.issuer);
    if (login.issuer == call.config().login.oidc.issuer) view.erase("provider");
  }
  view["shows_logins"] = view.contains("issuers") || view.contains("provider");
  return page(call, "account", "Your account", std::move(view));
}

Response show_account(Call& call) {
  if (call.query["changed"] != "password") return account_page(call, {});
  return account_page(call, {{"notice",
                              "Your password is changed, and your other sessions have ended. Any "
                              "API token of yours is revoked."}});
}

void check_current_password(Call& call, const std::string& password) try {
  check_guess(call, call.user_name(), password);
} catch (const app::Forbidden&) {
  if (!call.config().login.passwords) throw;
  throw app::Forbidden("the current password is wrong");
}

Response change_password(Call& call) {
  const Form form = Form::of_body(call.request());
  try {
    if (call.actor.user->password) check_current_password(call, form["current"]);
    const User user = app::change_own_password(call.caller(), new_password_of(form));
    return log_in_as(call, user, "/account?changed=password");
  } catch (const std::exception& error) {
    return form_again(call, error, account_page);
  }
}

Response new_token(Call& call) {
  if (Form::of_body(call.request())["revoke"] == "yes") {
    app::revoke_token(call.caller(), call.person());
    return redirect_with_notice(call, "/account", "You now have no API token.");
  }
  return account_page(call, {{"token", app::renew_token(call.caller(), call.person()).secret},
                             {"origin", origin_of(call)}});
}

}  // namespace

Routes account_routes() {
  return {{"GET", "/login", Audience::visitor, show_login},
          {"POST", "/login", Audience::visitor, log_in, &ThreadPools::passwords, BodySize::form,
           Repeat::handled},
          {"GET", "/login/once", Audience::visitor, show_entry},
          {"POST", "/login/once", Audience::visitor, use_entry, &ThreadPools::writes},
          {"POST", "/logout", Audience::user, log_out, &ThreadPools::writes, BodySize::form,
           Repeat::handled},
          {"GET", "/register", Audience::visitor, show_registration},
          {"POST", "/register", Audience::visitor, register_user, &ThreadPools::passwords},
          {"GET", "/setup", Audience::visitor, show_setup},
          {"POST", "/setup", Audience::visitor, make_first_admin, &ThreadPools::passwords},
          {"GET", "/account", Audience::user, show_account},
          {"POST", "/account/password", Audience::user, change_password, &ThreadPools::passwords},
          {"POST", "/account/token", Audience::user, new_token, &ThreadPools::writes}};
}

}  // namespace grader::web
