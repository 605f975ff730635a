#include <gmock/gmock.h>

#include "base/base64.hpp"
#include "base/text.hpp"
#include "campus/oidc.hpp"
#include "campus/one_time.hpp"
#include "campus/peer.hpp"
#include "support/process.hpp"
#include "support/refusal.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;
using campus::Json;
using ::testing::HasSubstr;

std::string token_part(const Json& json) {
  return replaced(replaced(replaced(to_base64(json.dump()), "=", ""), "+", "-"), "/", "_");
}

campus::KeySet set_of(const Json& key) {
  return campus::KeySet(Json{{"keys", Json::array({key})}}.dump());
}

TEST(Tokens, OnlyTheKeysOwnSignatureOverTheseBytesIsTaken) {
  const std::string key = campus::new_private_key();
  const Json published = campus::public_key(key);
  EXPECT_FALSE(published.contains("d"));
  const std::string token = campus::sign({{"sub", "ada"}}, key);
  EXPECT_EQ(set_of(published).signed_claims(token)["sub"], "ada");

  const auto parts = split(token, '.');
  const auto refusal = [&](const std::string& sent) {
    return refusal_of([&] { set_of(published).signed_claims(sent); });
  };
  EXPECT_THAT(refusal(fmt::format("{}.{}.{}", parts[0], token_part({{"sub", "eve"}}), parts[2])),
              HasSubstr("signature is wrong"));
  for (const char* algorithm : {"none", "HS256", "ES256", "PS256"}) {
    const std::string header = token_part({{"alg", algorithm}, {"kid", published["kid"]}});
    EXPECT_THAT(refusal(fmt::format("{}.{}.{}", header, parts[1], parts[2])),
                HasSubstr("algorithm"));
  }
  EXPECT_THAT(refusal(campus::sign({{"sub", "ada"}}, campus::new_private_key())),
              HasSubstr("publishes no key"));
  for (const char* junk : {"", ".", "..", "a.b.c", "e30.e30.e30", "A=AA.e30.e30"}) {
    EXPECT_THAT(refusal(junk), HasSubstr("no signed JWT")) << junk;
  }

  EXPECT_THAT(refusal(fmt::format("{}.{}.A=AA", parts[0], parts[1])), HasSubstr("no signed JWT"));
  Json damaged = published;
  damaged["e"] = "A=AA";
  EXPECT_THAT(refusal_of([&] { set_of(damaged).signed_claims(token); }), HasSubstr("no key"));

  Json for_encrypting = published;
  for_encrypting["use"] = "enc";
  EXPECT_THAT(refusal_of([&] { set_of(for_encrypting).signed_claims(token); }),
              HasSubstr("no key"));
}

TEST(Tokens, AnotherLibrarysSignaturesAreRead) {
  for (const char* name : {"rsa", "ec"}) {
    const std::string text = read_file(source_path("tests/fuzz/fixtures/tokens") / name).substr(1);
    const auto parts = split(text, '\f');
    EXPECT_EQ(campus::KeySet(parts.at(0)).signed_claims(parts.at(1))["sub"], "ada");
  }
}

TEST(Tokens, EachClaimIsChecked) {
  const auto refusal = [](const Json& changes) {
    Json claims{{"iss", "i"}, {"aud", "us"}, {"nonce", "n"}, {"iat", 1000}, {"exp", 1060}};
    claims.merge_patch(changes);
    return refusal_of([&] { campus::check_claims(claims, {"i", "us", "n"}, Timestamp(1000s)); });
  };
  for (const char* fine : {"{}", R"({"aud":["us"]})", R"({"aud":["x","us"],"azp":"us"})",
                           R"({"iat":1059})", R"({"exp":941})"}) {
    EXPECT_EQ(refusal(Json::parse(fine)), "(not refused)") << fine;
  }
  for (const auto& [changes, cause] :
       std::vector<std::pair<const char*, const char*>>{{R"({"iss":"j"})", "issuer"},
                                                        {R"({"aud":"x"})", "audience"},
                                                        {R"({"aud":null})", "audience"},
                                                        {R"({"aud":["us","x"]})", "azp"},
                                                        {R"({"azp":"x"})", "azp"},
                                                        {R"({"exp":939})", "expired 61 s ago"},
                                                        {R"({"exp":"9999"})", "no exp"},
                                                        {R"({"iat":1061})", "valid only in"},
                                                        {R"({"nbf":1061})", "valid only in"},
                                                        {R"({"nonce":"m"})", "nonce"},
                                                        {R"({"nonce":null})", "nonce"}}) {
    EXPECT_THAT(refusal(Json::parse(changes)), HasSubstr(cause)) << changes;
  }
}

TEST(Tokens, DeepJsonIsRefused) {
  const std::string deep = "{\"a\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}";
  EXPECT_THAT(refusal_of([&] { campus::json_object(deep, "it"); }), HasSubstr("too deeply"));
}

// These only read addresses, and call none.
TEST(Addresses, PlainHttpIsForLoopbackAlone) {
  EXPECT_EQ(campus::checked_origin("HTTPS://LMS.example.invalid/a?b"),
            "https://lms.example.invalid:443");
  for (const char* url : {"http://localhost:8/a", "http://127.0.0.2", "http://[::1]:8"}) {
    EXPECT_NO_THROW(campus::checked_origin(url)) << url;
  }
  for (const char* url :
       {"", "lms.example.invalid", "http://lms.example.invalid", "http://127.0.0.1.example.invalid",
        "http://localhost@example.invalid", "https://a:b@example.invalid", "ftp://localhost",
        "https://example.invalid/\r\nA: b"}) {
    EXPECT_THROW(campus::checked_origin(url), campus::Refused) << url;
  }
}

TEST(Addresses, DiscoveryMustBeTheIssuersOwnAndAsSafeAsItIs) {
  const auto refusal = [](const Json& changes) {
    Json document{{"issuer", "https://id.invalid/"},
                  {"authorization_endpoint", "https://id.invalid/a"},
                  {"token_endpoint", "https://api.invalid/t"},
                  {"jwks_uri", "https://api.invalid/k"}};
    document.merge_patch(changes);
    return refusal_of([&] { campus::read_discovery(document, "https://id.invalid"); });
  };
  EXPECT_EQ(refusal(Json::object()), "(not refused)");
  EXPECT_THAT(refusal({{"issuer", "https://other.invalid"}}), HasSubstr("calls itself"));
  EXPECT_THAT(refusal({{"jwks_uri", nullptr}}), HasSubstr("no jwks_uri"));
  EXPECT_THAT(refusal({{"token_endpoint", "http://localhost/t"}}), HasSubstr("not https"));
}

TEST(OneTime, AValueIsTakenOnceInTimeAndTheOldestMakeWay) {
  campus::OneTime<int> values(1min, 2);
  const Timestamp start(1000s);
  const std::string first = values.put(1, start);
  const std::string second = values.put(2, start);
  const std::string third = values.put(3, start);
  EXPECT_FALSE(values.take(first, start));
  EXPECT_EQ(values.peek(second, start), 2);
  EXPECT_EQ(values.take(second, start + 59s), 2);
  EXPECT_FALSE(values.take(second, start));
  EXPECT_FALSE(values.take(third, start + 60s));
}

}  // namespace
}  // namespace grader::testing
