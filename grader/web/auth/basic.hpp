#pragma once

// HTTP Basic credentials, which the CLICS API must take. No other route looks at them, so that a
// proxy in front of the site may have its own.

#include <optional>
#include <string>

#include "web/call.hpp"

namespace grader::web {

struct BasicCredentials {
  std::string name;
  std::string secret;  ///< The user's password, or their API token.
};

bool is_for_clics(const Request& request);

/// Nothing unless the request is for the CLICS API, and has some.
std::optional<BasicCredentials> basic_credentials(const Request& request);

/// Throws Unidentified if they are wrong. A right password is hashed only the first time.
app::Actor actor_of_basic(Call& call, const BasicCredentials& credentials);

}  // namespace grader::web
