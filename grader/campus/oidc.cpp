#include "campus/oidc.hpp"

#include <algorithm>
#include <chrono>

#include "base/base64.hpp"
#include "base/clock.hpp"
#include "base/url.hpp"
#include "campus/peer.hpp"

namespace grader::campus {
namespace {

std::string without_end_slash(std::string url) {
  if (url.ends_with('/')) url.pop_back();
  return url;
}

HttpRequest code_request(const OidcClient& client, const Discovery& provider,
                         const OidcAttempt& attempt, const std::string& code) {
  HttpRequest request{
      .url = provider.token_url, .type = form_media_type, .headers = {"Accept: application/json"}};
  Parameters form{{"grant_type", "authorization_code"},
                  {"code", code},
                  {"redirect_uri", attempt.redirect_uri},
                  {"code_verifier", attempt.verifier}};
  // The header's parts are to be URL-encoded, and some providers do not decode them.
  const bool suits_header = provider.takes_secret_in_header &&
                            url_encoded(client.id + client.secret) == client.id + client.secret;
  if (client.secret.empty() || (provider.takes_secret_in_body && !suits_header)) {
    form.emplace_back("client_id", client.id);
    if (!client.secret.empty()) form.emplace_back("client_secret", client.secret);
  } else {
    request.headers.push_back("Authorization: Basic " +
                              to_base64(url_encoded(client.id) + ':' + url_encoded(client.secret)));
  }
  request.body = form_encoded(form);
  return request;
}

/// Some providers say who someone is only there.
void add_userinfo(Json& claims, const std::string& url, const std::string& token) {
  const Json info = Peer({url}).json({.url = url, .token = token});
  if (text_at(info, "sub") != text_at(claims, "sub")) {
    throw Refused("the provider's userinfo is about another subject than its token");
  }
  // An address and the word on whether it is verified must come from one place.
  if (info.contains("email")) {
    claims["email"] = info["email"];
    claims["email_verified"] = info.value("email_verified", Json());
  }
  claims.insert(info.begin(), info.end());
}

}  // namespace

Discovery read_discovery(const Json& document, const std::string& issuer) {
  Discovery found{.issuer = text_at(document, "issuer")};
  if (without_end_slash(found.issuer) != without_end_slash(issuer)) {
    throw Refused("the provider calls itself {}, but login.oidc.issuer is {}",
                  quoted_text(found.issuer), quoted_text(issuer));
  }
  const auto address = [&](const char* key) {
    std::string url = text_at(document, key);
    if (url.empty()) throw Refused("the provider's discovery document has no {}", key);
    if (checked_origin(url).starts_with("http:") && !checked_origin(issuer).starts_with("http:")) {
      throw Refused("the provider's {} is not https", key);
    }
    return url;
  };
  found.authorization_url = address("authorization_endpoint");
  found.token_url = address("token_endpoint");
  found.keys_url = address("jwks_uri");
  if (!text_at(document, "userinfo_endpoint").empty())
    found.userinfo_url = address("userinfo_endpoint");
  const Json methods = document.value("token_endpoint_auth_methods_supported", Json());
  found.takes_secret_in_body = std::ranges::count(methods, Json("client_secret_post")) > 0;
  found.takes_secret_in_header = std::ranges::count(methods, Json("client_secret_basic")) > 0;
  return found;
}

Discovery OidcProvider::discovered(Timestamp now) {
  const std::lock_guard lock(mutex_);
  if (now >= good_until_) {
    const std::string url = without_end_slash(client_.issuer) + "/.well-known/openid-configuration";
    try {
      discovery_ = read_discovery(Peer({url}).json({.url = url}), client_.issuer);
      good_until_ = now + std::chrono::hours(1);
    } catch (const std::runtime_error& error) {
      // Those who have waited meanwhile get the same answer.
      failure_ = error.what();
      good_until_ = system_clock().now();
    }
  }
  if (!discovery_) throw Unreachable("{}", failure_);
  return *discovery_;
}

std::string OidcProvider::login_url(const OidcAttempt& attempt, const std::string& state,
                                    Timestamp now) {
  return with_query(discovered(now).authorization_url,
                    {{"response_type", "code"},
                     {"scope", "openid profile email"},
                     {"client_id", client_.id},
                     {"redirect_uri", attempt.redirect_uri},
                     {"state", state},
                     {"nonce", attempt.nonce},
                     {"code_challenge", code_challenge(attempt.verifier)},
                     {"code_challenge_method", "S256"}});
}

Json OidcProvider::redeem(const OidcAttempt& attempt, const std::string& code, KeySets& keys,
                          Timestamp now) {
  const Discovery provider = discovered(now);
  const Json tokens =
      Peer({provider.token_url}).json(code_request(client_, provider, attempt, code));
  Json claims = keys.verified(text_at(tokens, "id_token"), provider.keys_url,
                              {provider.issuer, client_.id, attempt.nonce}, now);
  if (text_at(claims, "sub").empty()) throw Refused("the token names no subject");
  if (!provider.userinfo_url.empty() && !(claims.contains("email") && claims.contains("name"))) {
    add_userinfo(claims, provider.userinfo_url, text_at(tokens, "access_token"));
  }
  return claims;
}

}  // namespace grader::campus
