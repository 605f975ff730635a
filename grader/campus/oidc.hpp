#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "campus/key_sets.hpp"

namespace grader::campus {

struct OidcClient {
  std::string issuer;
  std::string id;
  std::string secret;  ///< Empty for a public client.
};

/// What a provider says of itself.
struct Discovery {
  std::string issuer;
  std::string authorization_url;
  std::string token_url;
  std::string keys_url;
  std::string userinfo_url;  ///< May be empty.
  bool takes_secret_in_body = false;
  bool takes_secret_in_header = false;
};

/// Throws Refused if the document is another issuer's, or names an address that is not safe.
Discovery read_discovery(const Json& document, const std::string& issuer);

/// The secrets of one log-in, from its start until the browser is back.
struct OidcAttempt {
  std::string redirect_uri;
  std::string nonce;
  std::string verifier;
};

/// The authorization code flow of OpenID Connect, with PKCE. Its functions call the provider, and
/// throw Refused or Unreachable. Safe for several threads.
class OidcProvider {
 public:
  explicit OidcProvider(OidcClient client) : client_(std::move(client)) {}

  /// Where the browser is to go.
  std::string login_url(const OidcAttempt& attempt, const std::string& state, Timestamp now);

  /// The verified claims about the person who got `code`.
  Json redeem(const OidcAttempt& attempt, const std::string& code, KeySets& keys, Timestamp now);

 private:
  Discovery discovered(Timestamp now);

  const OidcClient client_;
  std::mutex mutex_;
  std::optional<Discovery> discovery_;
  std::string failure_;
  Timestamp good_until_{};
};

}  // namespace grader::campus
