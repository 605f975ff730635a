#pragma once

// Signed JSON Web Tokens. All the cryptography is cjose's.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/units.hpp"

namespace grader::campus {

using Json = nlohmann::json;

/// What another site sent is not to be trusted. The message is for the admin, and holds no secret.
class Refused : public InputError {
  using InputError::InputError;
};

/// Throws Refused, which names `what`, unless the text is a JSON object of modest depth.
Json json_object(std::string_view text, std::string_view what);

/// "" unless `object` is an object that has a string there.
std::string text_at(const Json& object, const std::string& key);

/// Someone else's text, quoted, short and harmless, for a message.
std::string quoted_text(std::string_view text);

/// A new RSA key, as a private JWK with a `kid`. It takes about a tenth of a second.
std::string new_private_key();

/// What may be published of a private key: one entry of a key set's `keys`.
Json public_key(const std::string& private_key);

/// Returns a token that is signed with RS256.
std::string sign(const Json& claims, const std::string& private_key);

/// Returns the challenge for PKCE's method S256.
std::string code_challenge(std::string_view verifier);

/// Another site's public keys. Safe for several threads.
class KeySet {
 public:
  /// Reads a JWK set, and passes over the keys that are weak or not for signatures.
  explicit KeySet(std::string_view text);

  /// The token's claims. Throws Refused unless one of the keys signed it, with RSA or ECDSA.
  Json signed_claims(std::string_view token) const;

 private:
  struct Key;
  std::vector<std::shared_ptr<const Key>> keys_;
};

/// What an ID token must say.
struct Expected {
  std::string issuer;
  std::string client_id;
  std::string nonce;
};

/// Throws Refused for another issuer, audience or nonce, or a token that is not valid at `now`.
/// Clocks may differ by a minute. It does not ask for a `sub`, which a launch may lack.
void check_claims(const Json& claims, const Expected& expected, Timestamp now);

}  // namespace grader::campus
