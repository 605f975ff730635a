#include <cstdlib>
#include <thread>

#include "base/text.hpp"
#include "browser.hpp"
#include "campus/key_sets.hpp"
#include "stand_in_provider.hpp"
#include "test_site.hpp"

namespace grader::testing {
namespace {

using ProviderState = StandInProvider::Behaviour;

Client with_cookie_from(const Client& client, const Reply& reply) {
  const std::string& cookie = reply.headers.at("set-cookie");
  return client.with("Cookie: " + cookie.substr(0, cookie.find(';')));
}

/// Goes to the provider, and gives the path to which that sends the browser back.
std::string path_back(const TestSite& site, const Reply& left, const Client& at_provider = {},
                      const std::string& more = "") {
  return at_provider.get(left.headers.at("location") + more)
      .headers.at("location")
      .substr(site.stranger.url.size());
}

Reply through_provider(const TestSite& site, const std::string& query = "") {
  const Reply left = site.stranger.get("/login/oidc" + query);
  return with_cookie_from(site.stranger, left).get(path_back(site, left));
}

/// Debian's Glewlwyd, which scripts/test unpacks, on a free port of loopback. It requires PKCE.
class Glewlwyd {
 public:
  Glewlwyd() {
    const char* named = std::getenv("GRADER_GLEWLWYD");
    const fs::path root = named != nullptr ? fs::path(named) : source_path("build/glewlwyd");
    if (!fs::exists(root / "usr/bin/glewlwyd")) {
      throw JudgeError(
          "{} lacks Glewlwyd; run scripts/test, or set GRADER_GLEWLWYD=/ if it is installed",
          root.string());
    }
    const std::string address = web::Server({.listen = "127.0.0.1:0"}).address();
    api.url = fmt::format("http://{}/api", address);
    Process(Arguments{"/usr/bin/sqlite3", folder_ / "db"},
            {.input = read_file(root / "usr/share/dbconfig-common/data/glewlwyd/install/sqlite3")})
        .wait();
    fs::create_directory(folder_ / "none");
    write_file(folder_ / "conf", fmt::format(R"(port={0}
bind_address="127.0.0.1"
external_url="http://127.0.0.1:{0}"
login_url="login.html"
api_prefix="api"
log_mode="console"
cookie_secure=0
user_module_path="{1}/user"
client_module_path="{1}/client"
plugin_module_path="{1}/plugin"
user_middleware_module_path="none"
user_auth_scheme_module_path="none"
database={{type="sqlite3"; path="db"}};
)",
                                             address.substr(address.find(':') + 1),
                                             (root / "usr/lib/glewlwyd").string()));
    process_.emplace(Arguments{root / "usr/bin/glewlwyd", "-c", "conf"},
                     ProcessOptions{.folder = folder_.path()});
    eventually([&] { return !process_->running() || answers(); });
    // A new database has this admin.
    admin_ = logged_in("admin", "password");
    const std::string key = run({"/usr/bin/openssl", "genrsa", "2048"}).out;
    add("/mod/plugin/",
        {{"module", "oidc"},
         {"name", "oidc"},
         {"parameters",
          {{"iss", issuer()},
           {"jwt-type", "rsa"},
           {"jwt-key-size", "256"},
           {"key", key},
           {"cert", run({"/usr/bin/openssl", "rsa", "-pubout"}, {.input = key}).out},
           {"jwks-show", true},
           {"auth-type-code-enabled", true},
           {"pkce-allowed", true},
           {"pkce-required", true},
           {"name-claim", "mandatory"},
           {"email-claim", "mandatory"}}}});
  }

  std::string issuer() const { return api.url + "/oidc"; }

  void add(const std::string& path, const nlohmann::json& thing) const {
    const Reply reply = admin_.post_json(path, thing);
    if (reply.status != 200) throw JudgeError("{}: {} {}", path, reply.status, reply.body);
  }

  Client logged_in(const std::string& name, const std::string& password) const {
    return with_cookie_from(api,
                            api.post_json("/auth/", {{"username", name}, {"password", password}}));
  }

  Client api;

 private:
  bool answers() const {
    try {
      return api.get("/").status > 0;
    } catch (const std::exception&) {
      return false;
    }
  }

  TempFolder folder_;
  std::optional<Process> process_;
  Client admin_;
};

TEST(Oidc, ARealProviderLogsInAStudentOfAClassList) {
  const Glewlwyd provider;
  // It says nothing of verifying addresses, and does not decode a secret in the header.
  TestSite site(
      0,
      fmt::format(
          "login:\n  passwords: false\n  oidc: {{name: Example U, issuer: '{}', client_id: judge, "
          "client_secret: 'a b+c', trust_addresses: true}}\n",
          provider.issuer()));
  provider.add("/client/",
               {{"client_id", "judge"},
                {"confidential", true},
                {"password", "a b+c"},
                {"redirect_uri", nlohmann::json::array({site.stranger.url + "/login/oidc"})},
                {"authorization_type", nlohmann::json::array({"code"})},
                {"scope", nlohmann::json::array()},
                {"token_endpoint_auth_method",
                 nlohmann::json::array({"client_secret_basic", "client_secret_post"})}});
  provider.add("/user/", {{"username", "aq1"},
                          {"name", "Ada Quill"},
                          {"email", "ada@x.org"},
                          {"password", test_password},
                          {"scope", nlohmann::json::array({"openid", "g_profile"})}});
  site.grader.write("class.csv", "Username,Name,Email\nada,Ada Quill,ada@x.org\n");
  ASSERT_EQ(site.grader.run({"user", "import", "class.csv"}).status, 0);

  // What its log-in page does.
  Client ada = provider.logged_in("aq1", test_password);
  ASSERT_EQ(ada.with("Content-Type: application/json")
                .send("PUT", "/auth/grant/judge", R"({"scope":"openid"})")
                .status,
            200);
  ada.url.clear();
  for (int visit = 0; visit < 2; ++visit) {
    const Reply left = site.stranger.get("/login/oidc?next=/submissions");
    const Reply back =
        with_cookie_from(site.stranger, left).get(path_back(site, left, ada, "&g_continue"));
    ASSERT_EQ(back.status, 303) << site.daemon->err();
    EXPECT_EQ(back.headers.at("location"), "/submissions");
    EXPECT_THAT(site.session_from(back).get("/account").body, HasSubstr("<h1>ada</h1>"));
  }
  const nlohmann::json only = site.grader.run({"user", "list", "--json"}).json();
  EXPECT_EQ(only["can_log_in"], true);
  EXPECT_EQ(only["admin"], false);
  EXPECT_FALSE(load_user(*site.database, "ada").password);
}

TEST(Oidc, EachBadAnswerGetsAdviceAndALogLineWithNoSecret) {
  StandInProvider provider;
  TestSite site(0, "login:\n" + provider.config());
  EXPECT_EQ(site.stranger.get("/login").status, 200);
  EXPECT_TRUE(provider.with([](ProviderState& it) { return it.calls.empty(); }));

  std::size_t seen = 0;
  const auto expect_refusal = [&](const Reply& reply, const std::string& cause, int status = 403) {
    EXPECT_EQ(reply.status, status) << cause;
    EXPECT_THAT(lowercase(reply.body), HasSubstr("log in again")) << cause;
    EXPECT_FALSE(reply.headers.contains("set-cookie")) << cause;
    const std::string log = site.daemon->err();
    EXPECT_THAT(log.substr(std::exchange(seen, log.size())), HasSubstr(cause));
  };
  const auto good = provider.with([](ProviderState& it) { return it.claims; });
  for (const auto& [changes, cause] : std::vector<std::pair<const char*, const char*>>{
           {R"({"iss":"https://other.invalid"})", "issuer"},
           {R"({"aud":"other"})", "audience"},
           {R"({"exp":1})", "expired"},
           {R"({"nonce":"old"})", "nonce"},
           {R"({"sub":""})", "no subject"},
           {R"({"sub":"2","email":null})", "another subject"}}) {
    const auto patch = nlohmann::json::parse(changes);
    provider.with([&](ProviderState& it) { (it.claims = good).update(patch); });
    expect_refusal(through_provider(site), cause);
  }
  const auto tamper = [&](const std::function<std::string(const std::string&)>& change) {
    provider.with([&](ProviderState& it) {
      it.claims = good;
      it.tamper = change;
    });
    return through_provider(site);
  };
  expect_refusal(tamper([](const std::string& token) {
                   return token.substr(0, token.size() - 10) + "AAAAAAAAAA";
                 }),
                 "signature is wrong");
  // {"alg":"none"}
  expect_refusal(tamper([](const std::string& token) {
                   return "eyJhbGciOiJub25lIn0" + token.substr(token.find('.'));
                 }),
                 "algorithm");
  EXPECT_TRUE(list_users(*site.database).empty());

  ASSERT_EQ(tamper({}).status, 303);
  const std::string used = provider.with([](ProviderState& it) { return it.last_token; });
  expect_refusal(tamper([&](const std::string&) { return std::string(used); }), "repeated");
  tamper({});

  Reply left = site.stranger.get("/login/oidc");
  expect_refusal(site.stranger.get(path_back(site, left)), "another browser's");
  left = site.stranger.get("/login/oidc");
  const Client browser = with_cookie_from(site.stranger, left);
  const std::string back = path_back(site, left);
  const std::string second_tab = path_back(site, browser.get("/login/oidc?next=//other.invalid"));
  EXPECT_EQ(browser.get(back).status, 303);
  EXPECT_EQ(browser.get(second_tab).headers["location"], "/");
  expect_refusal(browser.get(back), "state is unknown");
  expect_refusal(browser.get("/login/oidc?code=a"), "state is unknown");
  expect_refusal(browser.get(path_back(site, browser.get("/login/oidc")) + "&error=access_denied"),
                 "access_denied");

  const std::string late = path_back(site, browser.get("/login/oidc"));
  provider.with([](ProviderState& it) { it.is_down = true; });
  expect_refusal(browser.get(late), "answered 503", 502);
  for (const std::string& secret :
       {std::string("hush-hush"), std::string("access-secret"), used.substr(used.size() - 40)}) {
    EXPECT_THAT(site.daemon->err(), Not(HasSubstr(secret)));
  }
}

TEST(Oidc, WithPasswordsOffTheOperatorsLinkIsAWayIn) {
  TestSite site(0, "login: {passwords: false}\nserver: {registration: true}\n");
  site.user("boss", true);
  EXPECT_THAT(site.stranger.get("/login").body, Not(HasSubstr("type=\"password\"")));
  EXPECT_EQ(site.stranger.post("/login", {{"name", "boss"}, {"password", test_password}}).status,
            403);
  EXPECT_EQ(site.stranger.get("/register").status, 403);

  const std::string url = site.grader.run({"user", "login", "boss", "--json"}).json()["url"];
  const std::string secret = url.substr(url.find('=') + 1);
  EXPECT_THAT(site.stranger.get(url.substr(url.find("/login/"))).body, HasSubstr("Log in as boss"));
  const Reply entered = site.stranger.post("/login/once", {{"secret", secret}});
  EXPECT_EQ(site.session_from(entered).get("/admin/users").status, 200);
  EXPECT_EQ(site.stranger.post("/login/once", {{"secret", secret}}).status, 404);
}

TEST(Oidc, SomeoneWithAnAccountLinksItOnceInABrowser) {
  StandInProvider provider;
  TestSite site(0, "login:\n" + provider.config());
  site.user("ada");
  site.grader.run({"user", "rename", "ada", "--email", "ada@x.org"});
  Browser browser;
  browser.open(site.stranger.url + "/submissions");
  browser.inspect("login-provider");
  browser.follow("#provider");
  browser.await("An account here has your name");
  browser.inspect("whose-account");
  browser.follow("button[value=other]");
  browser.log_in("ada", test_password);
  browser.inspect("whose-account-own");
  browser.double_click("button[value=own]");
  EXPECT_EQ(browser.evaluate("location.pathname"), "/submissions");

  browser.drop_cookies();
  browser.open(site.stranger.url + "/account");
  browser.follow("#provider");
  browser.await("This account is linked");
  browser.inspect("account-linked");
  EXPECT_EQ(list_users(*site.database).size(), 1U);
  EXPECT_TRUE(load_user(*site.database, "ada").password);
}

TEST(Peers, CallsStayAtRegisteredAddressesAndWithinLimits) {
  StandInProvider registered;
  StandInProvider other;
  const campus::Peer peer({registered.url() + "/token"});
  EXPECT_TRUE(peer.json({.url = registered.url() + "/keys"}).contains("keys"));
  EXPECT_THROW(peer.send({.url = other.url() + "/keys"}), campus::Refused);
  EXPECT_EQ(other.calls("/keys"), 0);
  EXPECT_EQ(peer.send({.url = registered.url() + "/moved"}).status, 302);
  EXPECT_EQ(registered.calls("/keys"), 1);
  EXPECT_THROW(peer.send({.url = registered.url() + "/large"}), campus::Unreachable);
  EXPECT_THROW(
      peer.send({.url = registered.url() + "/slow", .time_limit = std::chrono::milliseconds(200)}),
      campus::Unreachable);
}

TEST(Peers, KeysAreFetchedOnceFollowARotationAndOutlastAnOutage) {
  using namespace std::chrono_literals;
  StandInProvider provider;
  campus::KeySets sets;
  const Timestamp start = system_clock().now();
  const auto verify = [&](const std::string& key, Timestamp now) {
    const nlohmann::json claims{
        {"iss", "i"}, {"aud", "a"}, {"nonce", "n"}, {"iat", 0}, {"exp", 1e12}};
    sets.verified(campus::sign(claims, key), provider.url() + "/keys", {"i", "a", "n"}, now);
  };
  const std::string first = provider.with([](ProviderState& it) { return it.key; });
  {
    std::vector<std::jthread> crowd(8);
    for (std::jthread& one : crowd)
      one = std::jthread([&] { EXPECT_NO_THROW(verify(first, start)); });
  }
  const std::string second = campus::new_private_key();
  EXPECT_THROW(verify(second, start), campus::Refused);
  EXPECT_EQ(provider.calls("/keys"), 1);

  provider.with([&](ProviderState& it) { it.key = second; });
  EXPECT_NO_THROW(verify(second, start + 1min));
  EXPECT_THROW(verify(first, start + 1min), campus::Refused);
  provider.with([](ProviderState& it) { it.is_down = true; });
  EXPECT_NO_THROW(verify(second, start + 2h));
  EXPECT_THROW(verify(second, start + 25h), campus::Unreachable);
}

}  // namespace
}  // namespace grader::testing
