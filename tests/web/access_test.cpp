#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "contest_site.hpp"
#include "course_access.hpp"
#include "test_site.hpp"
#include "web/route.hpp"
#include "web/router.hpp"

namespace grader::testing {
namespace {

/// A redirect to the log-in page, which is what a stranger gets from a page.
constexpr int to_login = -303;

struct Expectation {
  std::string route;  ///< "METHOD PATTERN"
  std::vector<std::string> parts;
  /// For a stranger, another user, the owner of submission 1, and an admin.
  std::array<int, 4> statuses;
  Fields form;
};

constexpr std::array<int, 4> everyone{200, 200, 200, 200};
constexpr std::array<int, 4> api_users{401, 200, 200, 200};
constexpr std::array<int, 4> api_owner{401, 404, 200, 200};

constexpr std::array<int, 4> users_get(int status) {
  return {to_login, status, status, status};
}
constexpr std::array<int, 4> admin_gets(int status) {
  return {to_login, 403, 403, status};
}
constexpr std::array<int, 4> api_admin(int status) {
  return {401, 403, 403, status};
}

/// Not even an admin reads another's run.
constexpr std::array<int, 4> api_author{401, 404, 200, 404};

/// `run` is the id of one of the owner's.
std::vector<Expectation> expectations(const std::string& run = "none") {
  const Fields solution{{"source", "print(1)"}, {"language", "python3"}};
  const std::string new_id = "4";  // The account that one of these makes.
  const Fields same_password{
      {"current", test_password}, {"password", test_password}, {"again", test_password}};
  return {
      {"GET /healthz", {}, everyone},
      {"GET /metrics", {}, api_admin(200)},
      {"GET /static/{}", {"site.css"}, everyone},
      {"GET /static/katex/{}", {"katex.min.js"}, everyone},
      {"GET /static/katex/{}/{}", {"fonts", "KaTeX_Main-Regular.woff2"}, everyone},
      {"GET /static/codemirror/{}/{}", {"lib", "codemirror.js"}, everyone},
      {"GET /static/codemirror/{}/{}/{}", {"mode", "clike", "clike.js"}, everyone},
      {"POST /api/v1/submissions", {}, {401, 202, 202, 202}},
      {"GET /api/v1/submissions", {}, api_users},
      {"GET /api/v1/submissions/{}", {"1"}, api_owner},
      {"GET /api/v1/submissions/{}/source", {"1"}, api_owner},
      {"GET /api/v1/submissions/{}/events", {"1"}, api_owner},
      {"GET /api/v1/problems", {}, api_users},
      {"GET /api/v1/scoreboard", {}, api_users},
      {"GET /api/v1/audit", {}, api_admin(200)},
      {"GET /lti/keys", {}, everyone},
      {"GET /lti/login", {}, {403, 403, 403, 403}},
      {"POST /lti/login", {}, {403, 403, 403, 403}},
      {"POST /lti/launch", {}, {403, 403, 403, 403}},
      {"GET /lti/enter", {}, {403, 403, 403, 403}},
      {"GET /lti/course", {}, {403, 403, 403, 403}},
      {"POST /lti/course", {}, {403, 403, 403, 403}},
      {"POST /lti/choose", {}, {403, 403, 403, 403}},
      {"POST /lti/identify", {}, {403, 403, 403, 403}},
      {"GET /lti/identified", {}, users_get(200)},
      {"GET /lti/register", {}, {404, 404, 404, 404}},
      {"GET /lti/missing/{}", {"none"}, users_get(404)},
      {"GET /admin/platforms", {}, admin_gets(200)},
      {"POST /admin/platforms/rotate", {}, admin_gets(303)},
      {"POST /admin/platforms/invite", {}, admin_gets(200)},
      {"POST /admin/platforms",
       {},
       admin_gets(303),
       {{"platform", "lms"},
        {"issuer", "http://127.0.0.1"},
        {"client_id", "c"},
        {"deployments", "1"},
        {"auth_url", "http://127.0.0.1/a"},
        {"token_url", "http://127.0.0.1/t"},
        {"keys_url", "http://127.0.0.1/k"}}},
      {"POST /admin/platforms/{}/settings", {"lms"}, admin_gets(303)},
      {"POST /admin/platforms/{}/links", {"lms"}, admin_gets(422)},
      {"POST /admin/platforms/{}/remove", {"none"}, admin_gets(404)},
      {"GET /api/v1/platforms", {}, api_admin(200)},
      {"POST /api/v1/platforms", {}, api_admin(422)},
      {"POST /api/v1/platform-invites", {}, api_admin(200)},
      {"POST /api/v1/platforms/{}", {"lms"}, api_admin(200)},
      {"POST /api/v1/platforms/{}/links", {"lms"}, api_admin(422)},
      {"POST /api/v1/platforms/{}/remove", {"lms"}, api_admin(200)},
      // tests/lti tries these with each role of a linked course.
      {"GET /courses/{}/lms", {"none"}, users_get(404)},
      {"POST /courses/{}/lms/sync", {"none"}, users_get(404)},
      {"POST /courses/{}/lms/match", {"none"}, users_get(404)},
      {"POST /courses/{}/lms/unlink", {"none"}, users_get(404)},
      {"GET /api/v1/courses/{}/lms", {"none"}, {401, 404, 404, 404}},
      {"POST /api/v1/courses/{}/lms/sync", {"none"}, {401, 404, 404, 404}},
      {"POST /api/v1/courses/{}/lms/match", {"none"}, {401, 404, 404, 404}},
      {"POST /api/v1/courses/{}/lms/unlink", {"none"}, {401, 404, 404, 404}},
      {"GET /admin/audit", {}, admin_gets(200)},
      {"GET /api/v1/languages", {}, api_users},
      {"GET /api/v1/openapi.yaml", {}, everyone},
      {"POST /api/v1/runs", {}, {401, 422, 422, 422}},
      {"GET /api/v1/runs/{}", {run}, api_author},
      {"POST /judge0/submissions", {}, {401, 400, 400, 400}},
      {"POST /judge0/submissions/batch", {}, {401, 400, 400, 400}},
      {"GET /judge0/submissions/batch", {}, {401, 400, 400, 400}},
      {"GET /judge0/submissions/{}", {run}, api_author},
      {"GET /judge0/languages", {}, api_users},
      {"GET /judge0/languages/{}", {"71"}, api_users},
      {"GET /judge0/statuses", {}, api_users},
      {"GET /judge0/about", {}, api_users},
      {"GET /judge0/config_info", {}, api_users},
      {"POST /judge0/authenticate", {}, api_users},
      {"GET /", {}, users_get(200)},
      {"GET /problems/{}", {"sum"}, users_get(200)},
      {"GET /problems/{}/files/{}", {"sum", "picture.png"}, users_get(200)},
      {"GET /problems/{}/try", {"sum"}, users_get(303)},
      {"POST /problems/{}/try", {"sum"}, users_get(200), solution},
      {"POST /problems/{}/submit", {"sum"}, users_get(303), solution},
      {"POST /problems/{}/draft", {"sum"}, users_get(200), solution},
      {"GET /problems/{}/drafts", {"sum"}, users_get(200)},
      {"POST /problems/{}/read", {"sum"}, users_get(200)},
      {"GET /submissions/{}/input", {"1"}, {to_login, 404, 200, 200}},
      {"GET /submissions", {}, users_get(200)},
      {"GET /submissions/{}", {"1"}, {to_login, 404, 200, 200}},
      {"GET /scoreboard", {}, users_get(200)},
      {"GET /login", {}, {200, 303, 303, 303}},
      {"POST /login", {}, {303, 303, 303, 303}, {{"name", "owner"}, {"password", test_password}}},
      {"POST /logout", {}, {to_login, to_login, to_login, to_login}},
      {"GET /register", {}, {403, 403, 403, 403}},
      {"POST /register", {}, {403, 403, 403, 403}},
      {"GET /login/oidc", {}, {404, 404, 404, 404}},
      {"GET /login/once", {}, {404, 404, 404, 404}},
      {"POST /login/once", {}, {404, 404, 404, 404}},
      {"GET /login/whose", {}, {403, 303, 303, 303}},
      {"POST /login/whose", {}, {403, 303, 303, 303}},
      {"GET /setup", {}, {404, 404, 404, 404}},
      {"POST /setup", {}, {404, 404, 404, 404}},
      {"GET /reports-progress", {}, users_get(200)},
      {"GET /account", {}, users_get(200)},
      {"POST /account/password", {}, users_get(303), same_password},
      {"POST /account/token", {}, users_get(200)},
      {"GET /admin", {}, admin_gets(200)},
      {"GET /admin/activity", {}, admin_gets(200)},
      {"GET /admin/grades.csv", {}, admin_gets(200)},
      {"GET /admin/submissions", {}, admin_gets(200)},
      {"GET /admin/problems", {}, admin_gets(200)},
      {"POST /admin/problems/{}/settings", {"sum"}, admin_gets(303), {{"hidden", "false"}}},
      {"POST /admin/problems/{}/regenerate", {"sum"}, admin_gets(303)},
      {"POST /admin/problems/{}/rejudge", {"sum"}, admin_gets(303)},
      {"GET /rejudges/{}", {"999"}, users_get(404)},
      {"POST /rejudges/{}/apply", {"999"}, users_get(404)},
      {"POST /rejudges/{}/discard", {"999"}, users_get(404)},
      {"POST /admin/import", {}, admin_gets(422)},
      {"GET /admin/new-problem", {}, admin_gets(200)},
      {"POST /admin/new-problem", {}, admin_gets(422)},
      {"POST /admin/new-problem/preview", {}, admin_gets(200)},
      {"GET /admin/problems/{}/change", {"sum"}, admin_gets(200)},
      {"POST /admin/problems/{}/change", {"sum"}, admin_gets(422), {{"time_limit", "soon"}}},
      {"POST /admin/problems/{}/change/package", {"sum"}, admin_gets(422)},
      {"POST /admin/problems/{}/change/preview", {"sum"}, admin_gets(200)},
      {"POST /admin/problems/{}/change/check", {"sum"}, admin_gets(303)},
      {"POST /admin/problems/{}/mutants", {"sum"}, admin_gets(303)},
      {"GET /admin/problems/{}/mutants", {"sum"}, admin_gets(200)},
      {"POST /api/v1/problems/{}/mutants", {"sum"}, api_admin(200)},
      {"GET /api/v1/problems/{}/mutants", {"sum"}, api_admin(200)},
      {"GET /admin/problems/{}/history", {"sum"}, admin_gets(200)},
      {"POST /admin/problems/{}/history/revert", {"sum"}, admin_gets(404), {{"version", "9"}}},
      {"POST /api/v1/problems/{}/check", {"pooks"}, api_admin(422)},
      {"POST /api/v1/problems/{}/revert", {"sum"}, api_admin(422)},
      {"GET /api/v1/problems/{}/versions", {"sum"}, api_admin(200)},
      {"GET /api/v1/problems/{}/versions/{}", {"sum", "1"}, api_admin(200)},
      {"GET /api/v1/problems/{}/versions/{}/files/{}",
       {"sum", "1", "validator.py"},
       api_admin(200)},
      {"POST /admin/problems/{}/share", {"sum"}, admin_gets(303)},
      {"POST /admin/problems/{}/transfer", {"sum"}, admin_gets(422)},
      {"POST /admin/problems/{}/remove", {"pooks"}, admin_gets(422)},
      {"GET /problems/{}/inputs/{}", {"sum", "sample-1"}, {to_login, 404, 404, 404}},
      {"POST /api/v1/new-problem", {}, api_admin(422)},
      {"POST /api/v1/problems/{}/change", {"sum"}, api_admin(422)},
      {"POST /api/v1/problems/{}/hide", {"knights-move"}, api_admin(200)},
      {"POST /api/v1/problems/{}/open", {"knights-move"}, {401, 404, 404, 200}},
      {"POST /api/v1/problems/{}/schedule", {"sum"}, api_admin(200)},
      {"POST /api/v1/problems/{}/share", {"sum"}, api_admin(200)},
      {"POST /api/v1/problems/{}/transfer", {"sum"}, api_admin(422)},
      {"POST /api/v1/problems/{}/regenerate", {"sum"}, api_admin(200)},
      {"POST /api/v1/problems/{}/rejudge", {"sum"}, api_admin(200)},
      {"POST /api/v1/problems/{}/remove", {"pooks"}, api_admin(422)},
      {"GET /api/v1/problems/{}/export", {"none"}, {401, 404, 404, 404}},
      {"POST /api/v1/imports", {}, api_admin(422)},
      {"GET /api/v1/imports/{}", {"999"}, api_admin(404)},
      {"GET /admin/users", {}, admin_gets(200)},
      {"POST /admin/users", {}, admin_gets(200), {{"user", "new"}}},
      {"POST /admin/users/{}/password", {new_id}, admin_gets(200)},
      {"POST /admin/users/{}/admin", {new_id}, admin_gets(303), {{"admin", "false"}}},
      {"POST /admin/users/{}/disable", {new_id}, admin_gets(303)},
      {"POST /admin/users/{}/enable", {new_id}, admin_gets(303)},
      {"POST /admin/class", {}, admin_gets(422)},
      {"GET /admin/users/{}", {new_id}, admin_gets(200)},
      {"POST /admin/users/{}/rename", {new_id}, admin_gets(303), {{"name", "New"}}},
      {"POST /admin/users/{}/unlink", {new_id}, admin_gets(422)},
      {"POST /admin/users/{}/merge", {new_id}, admin_gets(200), {{"into", "other"}}},
      {"POST /admin/users/{}/delete", {new_id}, admin_gets(200)},
      {"POST /api/v1/users", {}, api_admin(422)},
      {"POST /api/v1/users/{}/password", {"new"}, api_admin(200)},
      {"POST /api/v1/users/{}/admin", {"new"}, api_admin(200)},
      {"POST /api/v1/users/{}/disable", {"new"}, api_admin(200)},
      {"POST /api/v1/users/{}/enable", {"new"}, api_admin(200)},
      {"POST /api/v1/users/import", {}, api_admin(422)},
      {"POST /api/v1/users/{}/rename", {"new"}, api_admin(422)},
      {"POST /api/v1/keys/rotate", {}, api_admin(200)},
      {"POST /api/v1/users/{}/unlink", {"new"}, api_admin(422)},
      {"POST /api/v1/users/{}/merge", {"new"}, api_admin(422)},
      {"POST /api/v1/users/{}/delete", {"new"}, api_admin(200)},
  };
}

int status_of(const Client& client, const Expectation& expected) {
  std::string path = expected.route.substr(expected.route.find(' ') + 1);
  for (const std::string& part : expected.parts) path.replace(path.find("{}"), 2, part);
  Reply reply;
  // A sender's last upload holds its place until just after its answer has gone.
  eventually([&] {
    reply = expected.route.starts_with("GET") ? client.get(path)
            : path.ends_with("/read")         ? client.upload(path, "file", "a.py", "print(1)")
            : path == "/api/v1/submissions"   ? post_source(client, "sum")
                                              : client.post(path, expected.form);
    return reply.status != 429;
  });
  return reply.headers["location"].starts_with("/login") ? -reply.status : reply.status;
}

TEST(Access, EveryRouteHasAnExpectation) {
  std::set<std::string> served;
  std::set<std::string> expected;
  for (const web::Route& route : web::all_routes())
    served.insert(fmt::format("{} {}", route.method, route.pattern));
  for (const Expectation& expectation : expectations()) expected.insert(expectation.route);
  for (const std::string& route : routes_tried_by_course_role()) expected.insert(route);
  for (const std::string& route : routes_tried_by_contest_role()) expected.insert(route);
  for (const std::string& route : routes_of_teams_and_exams()) expected.insert(route);
  for (const std::string& route : review_routes_tried()) expected.insert(route);
  EXPECT_EQ(served, expected);
}

TEST(Access, EveryRouteAsAStrangerAnotherUserTheOwnerAndAnAdmin) {
  TestSite site(1);
  const fs::path folder = site.new_problem("sum");
  write_file(folder / "statement.md", "![](picture.png)");
  write_file(folder / "picture.png", "picture");
  const Client owner = site.user("owner");
  site.user("other");
  site.user("admin", true);
  ASSERT_EQ(graded(owner, post_source(owner, "sum"))["id"], 1);

  const Reply run =
      owner.post_json("/judge0/submissions", {{"language_id", 71}, {"source_code", "1"}});

  const std::array<std::string, 4> names{"", "other", "owner", "admin"};
  for (const Expectation& expected : expectations(run.json()["token"])) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      const Client client = names[i].empty() ? site.stranger : site.session(names[i]);
      EXPECT_EQ(status_of(client.with("Origin: " + client.url), expected), expected.statuses[i])
          << expected.route << " as " << names[i];
    }
  }
}

TEST(Access, NoPostIsTakenFromAnotherSite) {
  TestSite site(0, any_rate);
  site.user("admin", true);
  const Client cookie = site.session("admin");
  for (const Expectation& expected : expectations()) {
    if (!expected.route.starts_with("POST")) continue;
    for (const Client& client :
         {cookie, cookie.with("Origin: http://127.0.0.1:1"), cookie.with("Origin: null"),
          cookie.with("Sec-Fetch-Site: same-site")}) {
      EXPECT_EQ(status_of(client, expected), 403) << expected.route << ' ' << client.headers.back();
    }
  }
  const Fields credentials{{"name", "admin"}, {"password", test_password}};
  EXPECT_EQ(site.stranger.with("Sec-Fetch-Site: cross-site").post("/login", credentials).status,
            403);
  EXPECT_EQ(cookie.with("Sec-Fetch-Site: same-origin").post("/account/token").status, 200);
}

TEST(Access, AUserListsOnlyTheirOwnSubmissions) {
  TestSite site;
  const Client ada = site.user("ada");
  const Client bob = site.user("bob");
  post_source(ada);
  EXPECT_EQ(bob.get("/api/v1/submissions").json()["items"].size(), 0);
  EXPECT_EQ(bob.get("/api/v1/submissions?user=ada").status, 403);
  EXPECT_EQ(bob.get("/submissions?user=ada").status, 403);
  EXPECT_THAT(bob.get("/problems/pooks").body, Not(HasSubstr("/submissions/1")));
  EXPECT_THAT(ada.get("/problems/pooks").body, HasSubstr("/submissions/1"));
  EXPECT_EQ(bob.get("/api/v1/submissions/1").body,
            replaced(bob.get("/api/v1/submissions/2").body, "2", "1"));
}

TEST(Access, AProblemThatIsHiddenOrNotYetOpenDoesNotExistForAStudent) {
  TestSite site;
  const Client ada = site.user("ada");
  const Client admin = site.user("admin", true);
  for (const Fields& settings : {Fields{{"hidden", "true"}},
                                 Fields{{"hidden", "false"}, {"opens_at", "2199-01-01T00:00"}}}) {
    ASSERT_EQ(admin.post("/admin/problems/pooks/settings", settings).status, 303);
    EXPECT_EQ(ada.get("/problems/pooks").status, 404);
    EXPECT_EQ(ada.post("/problems/pooks/try").status, 404);
    EXPECT_EQ(post_source(ada).status, 404);
    EXPECT_EQ(post_source(admin).status, 202);
    for (const char* path :
         {"/", "/api/v1/problems", "/scoreboard", "/submissions", "/problems/poks"}) {
      EXPECT_THAT(ada.get(path).body, Not(HasSubstr("pooks"))) << path;
    }
  }
  admin.post("/admin/problems/pooks/settings",
             {{"hidden", "false"}, {"opens_at", "2001-01-01T00:00"}});
  EXPECT_EQ(post_source(ada).status, 202);
}

TEST(Access, HiddenTestsStayHiddenInTheReportThePageAndTheEvents) {
  TestSite site(1);
  site.new_problem("sum");
  const Client ada = site.user("ada");
  const Client admin = site.user("admin", true);
  const std::string tells_input =
      "import sys\na, b = input().split()\nprint('saw' + 'input', a, file=sys.stderr)\nprint(5)";
  ASSERT_EQ(post_source(ada, "sum", tells_input).status, 202);
  for (const char* path :
       {"/api/v1/submissions/1/events", "/api/v1/submissions/1", "/submissions/1"}) {
    const std::string seen = ada.get(path).body;
    EXPECT_THAT(seen, HasSubstr("hidden-2")) << path;
    for (const char* secret : {"sawinput", "zeros"}) {
      EXPECT_THAT(seen, Not(HasSubstr(secret))) << path;
      EXPECT_THAT(admin.get(path).body, HasSubstr(secret)) << path;
    }
  }
}

TEST(Access, OnlyTheImagesThatAStatementShowsAreServed) {
  TestSite site;
  const fs::path folder = site.new_problem("sum");
  write_file(folder / "statement.md", "![](shown.png) ![](generator.py) ![](link.png)");
  write_file(folder / "shown.png", "shown");
  write_file(folder / "answer.png", "answer");
  fs::create_symlink(site.grader.write("outside.png", "outside"), folder / "link.png");
  const Client ada = site.user("ada");
  EXPECT_EQ(ada.get("/problems/sum/files/shown.png").body, "shown");
  EXPECT_THAT(ada.get("/problems/sum/files/shown.png").headers["content-security-policy"],
              HasSubstr("sandbox"));
  for (const char* name :
       {"answer.png", "generator.py", "link.png", "..%2F..%2F..%2Foutside.png"}) {
    EXPECT_EQ(ada.get(std::string("/problems/sum/files/") + name).status, 404) << name;
  }
  EXPECT_EQ(ada.get("/static/..%2F..%2Freport_page%2Freport.css").status, 404);
}

}  // namespace
}  // namespace grader::testing
