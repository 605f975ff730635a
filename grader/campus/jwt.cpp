#include "campus/jwt.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <chrono>

#if !__has_include(<cjose/cjose.h>)
#error "grader-full needs cjose: as root, run `apt-get install libcjose-dev libssl-dev`"
#endif
#include <cjose/cjose.h>
#include <sodium.h>

#include "base/digest.hpp"
#include "base/json_size.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader::campus {
namespace {

using Jwk = std::unique_ptr<cjose_jwk_t, decltype(&cjose_jwk_release)>;
using Jws = std::unique_ptr<cjose_jws_t, decltype(&cjose_jws_release)>;

constexpr std::size_t rsa_bits = 2048;
constexpr std::size_t most_keys = 100;
constexpr std::size_t most_json_values = 1'000'000;
constexpr double clock_allowance = 60;

Jwk imported_key(const std::string& text) {
  return {cjose_jwk_import(text.data(), text.size(), nullptr), cjose_jwk_release};
}

/// Frees a text that cjose has made.
std::string taken_text(char* text) {
  if (text == nullptr) throw JudgeError("cjose cannot write a key or a digest");
  const std::unique_ptr<char, cjose_dealloc_fn_t> owner(text, cjose_get_dealloc());
  return text;
}

Json only_texts(const Json& object, const std::vector<std::string>& keys) {
  Json part = Json::object();
  for (const std::string& key : keys) {
    if (const std::string text = text_at(object, key); !text.empty()) part[key] = text;
  }
  return part;
}

/// Check this before decoding: cjose ends the process at some malformed texts, such as one with a
/// `=` inside.
bool is_base64url(std::string_view text) {
  return !text.empty() && text.size() % 4 != 1 && std::ranges::all_of(text, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_';
  });
}

/// Only the public numbers of someone's key. Null if they make none.
Jwk imported_public_key(const Json& key, bool is_rsa) {
  Json parts = only_texts(key, {"kty", "crv"});
  for (const char* name : is_rsa ? std::array{"n", "e"} : std::array{"x", "y"}) {
    std::string number = text_at(key, name);
    // Some sites pad them.
    number.erase(number.find_last_not_of('=') + 1);
    if (!is_base64url(number)) return {nullptr, cjose_jwk_release};
    parts[name] = number;
  }
  return imported_key(parts.dump());
}

std::string header_text(cjose_jws_t* jws, const char* name) {
  const char* text = cjose_header_get(cjose_jws_get_protected(jws), name, nullptr);
  return text != nullptr ? text : "";
}

double time_claim(const Json& claims, const char* name) {
  const auto found = claims.find(name);
  if (found == claims.end() || !found->is_number()) throw Refused("the token has no {}", name);
  return found->get<double>();
}

void check_audience(const Json& claims, const std::string& client_id) {
  const Json audience = claims.value("aud", Json());
  const Json all = audience.is_array() ? audience : Json::array({audience});
  if (std::ranges::count(all, Json(client_id)) == 0) {
    throw Refused("the token's audience is {}, not {}",
                  harmless_line(preview(audience.dump(), 200)), quoted_text(client_id));
  }
  if ((all.size() > 1 || claims.contains("azp")) && text_at(claims, "azp") != client_id) {
    throw Refused("the token's audience has another party, and its azp is {}",
                  quoted_text(text_at(claims, "azp")));
  }
}

}  // namespace

Json json_object(std::string_view text, std::string_view what) {
  const JsonSize size = json_size(text);
  if (size.depth > deepest_json) throw Refused("{} is nested too deeply", what);
  if (size.values > most_json_values)
    throw Refused("{} has more than {} values", what, most_json_values);
  Json json = Json::parse(text, nullptr, false);
  if (!json.is_object()) throw Refused("{} is no JSON object", what);
  return json;
}

std::string text_at(const Json& object, const std::string& key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

std::string quoted_text(std::string_view text) {
  return fmt::format("\"{}\"", harmless_line(preview(text, 200)));
}

std::string new_private_key() {
  const Jwk key(cjose_jwk_create_RSA_random(rsa_bits, nullptr, 0, nullptr), cjose_jwk_release);
  const std::string id = random_hex(8);
  if (!key || !cjose_jwk_set_kid(key.get(), id.data(), id.size(), nullptr)) {
    throw JudgeError("cjose cannot make a key");
  }
  return taken_text(cjose_jwk_to_json(key.get(), true, nullptr));
}

Json public_key(const std::string& private_key) {
  Json key = only_texts(json_object(private_key, "a stored key"), {"kty", "kid", "n", "e"});
  key.update({{"alg", "RS256"}, {"use", "sig"}});
  return key;
}

std::string sign(const Json& claims, const std::string& private_key) {
  const Jwk key = imported_key(private_key);
  const std::unique_ptr<cjose_header_t, decltype(&cjose_header_release)> header(
      cjose_header_new(nullptr), cjose_header_release);
  if (!key || !header) throw JudgeError("the judge's key is damaged; run `grader platform rotate`");
  cjose_header_set(header.get(), "alg", "RS256", nullptr);
  cjose_header_set(header.get(), "typ", "JWT", nullptr);
  cjose_header_set(header.get(), "kid", cjose_jwk_get_kid(key.get(), nullptr), nullptr);
  const std::string text = claims.dump(-1, ' ', false, Json::error_handler_t::replace);
  const Jws jws(
      cjose_jws_sign(key.get(), header.get(), reinterpret_cast<const std::uint8_t*>(text.data()),
                     text.size(), nullptr),
      cjose_jws_release);
  const char* token = nullptr;
  if (!jws || !cjose_jws_export(jws.get(), &token, nullptr)) throw JudgeError("cjose cannot sign");
  return token;
}

std::string code_challenge(std::string_view verifier) {
  start_sodium();
  std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(verifier.data()),
                     verifier.size());
  char* text = nullptr;
  std::size_t size = 0;
  cjose_base64url_encode(hash.data(), hash.size(), &text, &size, nullptr);
  return taken_text(text);
}

struct KeySet::Key {
  std::string id;
  std::string algorithm;  ///< Empty if the set does not say.
  bool is_rsa = false;
  Jwk jwk;
};

KeySet::KeySet(std::string_view text) {
  const Json keys = json_object(text, "the key set").value("keys", Json());
  if (!keys.is_array() || keys.size() > most_keys) {
    throw Refused("the key set has no list of up to {} keys", most_keys);
  }
  for (const Json& key : keys) {
    const std::string type = text_at(key, "kty");
    const std::string use = text_at(key, "use");
    const bool is_rsa = type == "RSA";
    if ((!is_rsa && type != "EC") || (!use.empty() && use != "sig")) continue;
    Jwk jwk = imported_public_key(key, is_rsa);
    if (!jwk || (is_rsa && cjose_jwk_get_keysize(jwk.get(), nullptr) < rsa_bits)) continue;
    keys_.push_back(std::make_shared<Key>(Key{.id = text_at(key, "kid"),
                                              .algorithm = text_at(key, "alg"),
                                              .is_rsa = is_rsa,
                                              .jwk = std::move(jwk)}));
  }
}

Json KeySet::signed_claims(std::string_view token) const {
  const auto parts = split(token, '.');
  const bool is_well_formed = parts.size() == 3 && std::ranges::all_of(parts, is_base64url);
  const Jws jws(is_well_formed ? cjose_jws_import(token.data(), token.size(), nullptr) : nullptr,
                cjose_jws_release);
  if (!jws) throw Refused("the token is no signed JWT, or has no signature or algorithm");
  const std::string algorithm = header_text(jws.get(), "alg");
  const bool by_rsa = is_among(algorithm, "RS256 RS384 RS512 PS256 PS384 PS512");
  if (!by_rsa && !is_among(algorithm, "ES256 ES384 ES512")) {
    throw Refused("the token's algorithm is {}, which is neither RSA nor ECDSA",
                  quoted_text(algorithm));
  }
  const std::string id = header_text(jws.get(), "kid");
  bool is_known = false;
  for (const auto& key : keys_) {
    if (!id.empty() && key->id != id) continue;
    if (key->is_rsa != by_rsa || (!key->algorithm.empty() && key->algorithm != algorithm)) continue;
    is_known = true;
    std::uint8_t* text = nullptr;
    std::size_t size = 0;
    if (cjose_jws_verify(jws.get(), key->jwk.get(), nullptr) &&
        cjose_jws_get_plaintext(jws.get(), &text, &size, nullptr)) {
      return json_object({reinterpret_cast<const char*>(text), size}, "the token's content");
    }
  }
  if (is_known) throw Refused("the token's signature is wrong");
  throw Refused("the issuer publishes no key {} for the algorithm {} of the token's signature",
                quoted_text(id), algorithm);
}

void check_claims(const Json& claims, const Expected& expected, Timestamp now) {
  if (const std::string issuer = text_at(claims, "iss"); issuer != expected.issuer) {
    throw Refused("the token's issuer is {}, not {}", quoted_text(issuer),
                  quoted_text(expected.issuer));
  }
  check_audience(claims, expected.client_id);
  const double seconds = std::chrono::duration<double>(now.time_since_epoch()).count();
  if (const double age = seconds - time_claim(claims, "exp"); age > clock_allowance) {
    throw Refused("the token expired {:.6g} s ago, by this machine's clock", age);
  }
  const double start =
      std::max(time_claim(claims, "iat"), claims.contains("nbf") ? time_claim(claims, "nbf") : 0);
  if (start - seconds > clock_allowance) {
    throw Refused("the token is valid only in {:.6g} s, by this machine's clock", start - seconds);
  }
  if (expected.nonce.empty() || text_at(claims, "nonce") != expected.nonce) {
    throw Refused("the token's nonce is not this log-in's, so it may be a repeated one");
  }
}

}  // namespace grader::campus
