#include "web/auth/guesses.hpp"

#include <chrono>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "app/people/sessions.hpp"
#include "base/text.hpp"
#include "web/auth/guards.hpp"

namespace grader::web {
namespace {

constexpr std::string_view browser_cookie = "grader_browser";

using GuessCounts = std::vector<std::pair<Throttle*, std::string>>;

GuessCounts counts_for(const Call& call, const std::string& name, const std::string& address) {
  const std::string key = user_name_key(name).substr(0, 400);
  Throttle* const from_one_place = &call.shared.guesses_at_name_from_address;
  const std::string mark = cookie_of(call.request(), cookie_name(call.config(), browser_cookie));
  if (app::is_browser_mark(call.caller(), name, mark)) return {{from_one_place, mark}};
  return {{from_one_place, address + ' ' + key}, {&call.shared.guesses_at_name, key}};
}

void take_guess(Call& call, const GuessCounts& counts) {
  for (const auto& [throttle, who] : counts) {
    if (throttle->take(who)) continue;
    call.retry_after = throttle->wait_for(who);
    throw HttpError(429,
                    fmt::format("too many wrong passwords were tried for this name; try again in "
                                "{}, or ask an admin for a new password, which works at once",
                                counted(call.retry_after.count(), "second")));
  }
}

}  // namespace

User check_guess(Call& call, const std::string& name, const std::string& password,
                 CheckedPasswords* checked) {
  const std::string address = client_address(call);
  const bool suspect = !call.shared.guesses_from_address.take(address);
  // The wait also hides whether the name is anyone's, so a made-up one need not cost a hash.
  if (suspect) call.answer_after = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  const GuessCounts counts =
      app::is_beyond_guessing(password) ? GuessCounts() : counts_for(call, name, address);
  take_guess(call, counts);
  User user = app::check_password(
      call.caller(), name, password, address,
      suspect ? app::UnknownName::refused_at_once : app::UnknownName::just_as_slow,
      [&](const User& named) { return checked != nullptr && checked->has(named, password); });
  if (checked != nullptr) checked->add(user, password);

  // A right password costs nothing.
  call.answer_after = {};
  if (!suspect) call.shared.guesses_from_address.give_back(address);
  for (const auto& [throttle, who] : counts) throttle->give_back(who);
  return user;
}

void remember_browser(const Call& call, Response& response) {
  if (!call.actor.user || session_of(call).empty()) return;
  const std::string mark = app::browser_mark(*call.actor.user);
  if (cookie_of(call.request(), cookie_name(call.config(), browser_cookie)) == mark) return;
  // A response has room for one cookie. If that is taken, the next page does this.
  response.headers.emplace(
      "Set-Cookie", cookie_header(call.config(), browser_cookie, mark, std::chrono::days(365)));
}

}  // namespace grader::web
