#include "web/auth/basic.hpp"

#include <string_view>

#include "app/people/sessions.hpp"
#include "base/base64.hpp"
#include "base/text.hpp"
#include "web/auth/guesses.hpp"

namespace grader::web {

bool is_for_clics(const Request& request) {
  return request.path().starts_with("/api/contests");
}

std::optional<BasicCredentials> basic_credentials(const Request& request) {
  constexpr std::string_view scheme = "basic ";
  const std::string_view header = request.header("authorization");
  if (!is_for_clics(request) || !lowercase(header).starts_with(scheme)) return std::nullopt;
  const std::string pair = from_base64(trimmed(header.substr(scheme.size()))).value_or("");
  const std::size_t colon = pair.find(':');
  if (colon == std::string::npos) return std::nullopt;
  return BasicCredentials{pair.substr(0, colon), pair.substr(colon + 1)};
}

app::Actor actor_of_basic(Call& call, const BasicCredentials& credentials) {
  app::Actor actor = app::actor_of_token(*call.backend, credentials.secret);
  if (actor.user && user_name_key(actor.user->name) == user_name_key(credentials.name))
    return actor;
  try {
    return app::as_they_are_now(
        *call.backend,
        {check_guess(call, credentials.name, credentials.secret, &call.shared.basic_passwords)});
  } catch (const app::Forbidden& wrong) {
    throw app::Unidentified("{}", wrong.what());
  }
}

}  // namespace grader::web
