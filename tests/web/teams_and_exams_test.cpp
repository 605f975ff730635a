#include <csignal>
#include <thread>

#include "base/text.hpp"
#include "base/time.hpp"
#include "browser.hpp"
#include "course_access.hpp"
#include "course_site.hpp"
#include "web/route_table.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;

constexpr const char* adding = "a, b = map(int, input().split())\nprint(a + b)";

/// "cs/one" takes pairs, and "cs/exam" is the hidden problem "riddle". bob is a student too.
struct ExamSite : ::testing::Test, CourseSite {
  ExamSite() {
    tokens["bob"] = user("bob");
    prepare("/cs/members", {{"user", "bob"}});
    prepare("/cs/assignments/one", {{"team_size", 2}});
    grader.run({"new", "riddle", "--course", "cs"});
    prepare("/cs/assignments", {{"name", "exam"}, {"problems", {"riddle=20"}}, {"duration", "1h"}});
  }

  /// Waits for ada's points in the exam to be so many.
  bool earns(double points) const {
    for (int i = 0; i < 300; ++i) {
      const auto line = grader.run({"grades", "cs/exam", "--json"}).out;
      if (nlohmann::json::parse(line.substr(0, line.find('\n')))["total"] == points) return true;
      std::this_thread::sleep_for(200ms);
    }
    return false;
  }

  /// Asks for every page and API route as ada, whose session is given.
  void expect_nowhere(const Client& ada, const std::string& secret, const std::string& problem_id) {
    for (const web::Route& route : web::all_routes()) {
      if (route.method != "GET" || route.access == web::Audience::open) continue;
      for (const char* assignment : {"one", "exam"}) {
        std::string path = replaced(route.pattern, "courses/{}", "courses/cs");
        path = replaced(path, "assignments/{}", fmt::format("assignments/{}", assignment));
        path = replaced(replaced(path, "problems/{}", fmt::format("problems/{}", problem_id)), "{}",
                        "1");
        const Client& client = path.starts_with("/api") ? tokens["ada"] : ada;
        if (route.pattern == "/problems/{}" && assignment[0] == 'e') path += "?from=1";
        EXPECT_THAT(client.get(path).body, Not(HasSubstr(secret))) << path;
      }
    }
  }

  const std::string exam = "/courses/cs/assignments/exam";
};

struct RoleStatuses {
  std::string route;  ///< Under the assignment.
  Fields values;
  int student, assistant, teacher;  ///< For the API. A form's 200 is 303.
};

std::vector<RoleStatuses> role_statuses() {
  const Fields bob{{"user", "bob"}};
  return {{"POST /teams", {{"users", "bob"}}, 403, 403, 200},
          {"POST /teams/invite", bob, 200, 403, 403},
          {"POST /teams/accept", bob, 404, 403, 403},
          {"POST /teams/decline", bob, 200, 403, 403},
          {"POST /teams/leave", {}, 200, 403, 403},
          {"GET /teams", {}, 200, 200, 200},
          {"GET /sittings", {}, 200, 200, 200},
          {"POST /sittings/start", bob, 403, 403, 200},
          {"POST /sittings/time", {{"user", "bob"}, {"extra", "5m"}}, 403, 403, 200},
          {"POST /sittings/finish", bob, 403, 403, 200},
          {"POST /sittings/reset", bob, 403, 403, 200},
          {"POST /sittings/accommodate", {{"user", "bob"}, {"time", "2"}}, 403, 403, 200}};
}

std::string full_route(const std::string& route, bool in_api) {
  if (in_api && route.ends_with("accommodate")) return "POST /api/v1/courses/{}/accommodate";
  return replaced(route, " ",
                  in_api ? " /api/v1/courses/{}/assignments/{}" : " /courses/{}/assignments/{}");
}

TEST_F(ExamSite, EveryRouteOfTeamsAndExamsAsEachRole) {
  for (const bool in_api : {true, false}) {
    for (const auto& [route, values, student, assistant, teacher] : role_statuses()) {
      const std::string full = full_route(route, in_api);
      const std::string path =
          replaced(replaced(full.substr(full.find('/')), "courses/{}", "courses/cs"), "{}",
                   route.find("teams") != std::string::npos ? "one" : "exam");
      const bool is_get = route.starts_with("GET");
      for (const auto& [name, status] : {std::pair{"olga", 404},
                                         {"ada", is_get && !in_api ? 403 : student},
                                         {"tom", assistant},
                                         {"tess", teacher}}) {
        const Client client = session(name).with("Origin: " + stranger.url);
        const Reply reply = is_get   ? client.get(path)
                            : in_api ? client.post_json(path, values)
                                     : client.post(path, values);
        EXPECT_EQ(reply.status, status == 200 && !is_get && !in_api ? 303 : status)
            << full << " as " << name;
      }
    }
  }
}

TEST_F(ExamSite, NoRouteShowsTheExamBeforeStartOrAnythingElseDuringIt) {
  const Client ada = session("ada").with("Origin: " + stranger.url);
  graded(root, hand_in("ada", "print('crib')"));
  for (const char* id : {"sum", "riddle"}) {
    ASSERT_EQ(ada.post(fmt::format("/problems/{}/draft", id),
                       {{"language", "python3"}, {"source", "crib"}})
                  .status,
              200);
  }
  EXPECT_THAT(ada.get("/submissions/1").body, HasSubstr("crib"));
  expect_nowhere(ada, "riddle", "sum");
  EXPECT_EQ(ada.get("/problems/riddle").status, 404);

  ASSERT_EQ(ada.post(exam + "/sittings/start").status, 303);
  EXPECT_EQ(ada.get("/problems/riddle").status, 200);
  for (const char* id : {"sum", "riddle"}) expect_nowhere(ada, "crib", id);
  expect_nowhere(ada, "/problems/sum\"", "riddle");
  const Fields code{{"language", "python3"}, {"source", "print(1)"}};
  EXPECT_EQ(ada.post("/problems/sum/try", code).status, 404);
  EXPECT_EQ(ada.post("/problems/riddle/try", code).status, 200);
  for (const char* path : {"/api/v1/runs", "/judge0/submissions", "/api/contests/x/submissions"})
    EXPECT_EQ(tokens["ada"].post_json(path, code).status, 403) << path;
  EXPECT_EQ(ada.post("/account/token").status, 403);

  // A header that no trusted proxy wrote moves nobody into the room.
  prepare("/cs/assignments/exam", {{"from", {"192.0.2.0/24"}}});
  const Reply outside = ada.with("X-Forwarded-For: 192.0.2.1").get("/problems/riddle");
  EXPECT_EQ(outside.status, 403);
  EXPECT_THAT(outside.body, HasSubstr("at 127.0.0.1, is not among them"));
  EXPECT_EQ(ada.post("/problems/riddle/draft", code).status, 403);
  EXPECT_EQ(ada.post("/logout").status, 303);
}

TEST_F(ExamSite, NoRouteShowsTheExamOrOnesOwnWorkWhileOthersCanStillSitIt) {
  const Client ada = session("ada").with("Origin: " + stranger.url);
  ASSERT_EQ(ada.post(exam + "/sittings/start").status, 303);
  const Fields code{{"language", "python3"}, {"source", "print('crib')"}, {"to", "cs/exam"}};
  ASSERT_EQ(ada.post("/problems/riddle/draft", code).status, 200);
  ASSERT_EQ(ada.post("/problems/riddle/submit", code).status, 303);
  ASSERT_EQ(ada.post(exam + "/sittings/finish").status, 303);
  expect_nowhere(ada, "riddle", "sum");
  expect_nowhere(ada, "crib", "riddle");
  EXPECT_THAT(ada.post("/problems/riddle/submit", code).body, HasSubstr("has ended"));
  prepare("/cs/assignments/exam/release", nlohmann::json::object());
  expect_nowhere(ada, "riddle", "sum");
  expect_nowhere(ada, "crib", "riddle");
}

TEST_F(ExamSite, ADraftIsHandedInByADaemonThatWasDownWhenTheTimeEnded) {
  const Client ada = session("ada").with("Origin: " + stranger.url);
  ada.post(exam + "/sittings/start");
  ada.post("/problems/riddle/draft", {{"language", "python3"}, {"source", adding}});
  daemon->signal(SIGKILL);
  daemon.reset();
  EXPECT_EQ(grader.run({"assignment", "finish", "cs/exam", "ada", "--json"}).json()["state"],
            "finished");
  daemon.emplace(grader.serve({"--workers", "1"}));
  EXPECT_TRUE(earns(20));
}

TEST_F(ExamSite, ADraftWithNoLanguageIsGradedInTheOneThatItIsWrittenIn) {
  const Client ada = session("ada").with("Origin: " + stranger.url);
  ada.post(exam + "/sittings/start");
  ASSERT_EQ(ada.post("/problems/riddle/draft", {{"language", ""}, {"source", adding}}).status, 200);
  ada.post(exam + "/sittings/finish");
  EXPECT_TRUE(earns(20));
}

TEST_F(ExamSite, APairInABrowser) {
  Browser browser;
  browser.open_as("ada", stranger.url + "/courses/cs/assignments/one");
  browser.type(".invite input", "bobb");
  browser.follow(".invite button");
  browser.await("ask your partner for theirs");
  browser.set_value(".invite input", "bob");
  browser.double_click(".invite button");
  browser.await("has not answered yet");
  browser.inspect("pair-invited");

  browser.drop_cookies();
  browser.open_as("bob", stranger.url + "/courses/cs");
  browser.inspect("pair-invitation");
  browser.follow(".accept");
  browser.await("You work with ada");
  graded(root, hand_in("ada", adding));
  browser.open(stranger.url + "/problems/sum?to=cs/one");
  browser.follow(".recent p a");
  browser.await("Accepted");
  browser.open(stranger.url + "/courses/cs/assignments/one");
  browser.await("10 / 10");
  browser.answer(".leave", true);
  browser.await("ask a teacher");
  browser.inspect("pair-together");

  browser.drop_cookies();
  browser.open_as("tess", stranger.url + "/courses/cs/assignments/one");
  browser.follow("#teams");
  browser.inspect("pair-teams");
  browser.follow(".team button");
  browser.await("bob in cs/one: from 10 points to 0");
}

TEST_F(ExamSite, AnExamInABrowser) {
  Browser browser;
  browser.open_as("tess", stranger.url + exam + "/settings");
  browser.set_value("[name=from]", "127.0.0.0/8, ::1");
  browser.follow("#assignment .primary");
  browser.follow("#settings");
  EXPECT_EQ(browser.value_of("[name=from]"), "127.0.0.0/8 ::1");
  browser.open(stranger.url + exam + "/sittings");
  browser.type("#accommodate [name=user]", "ada");
  browser.type("#accommodate [name=time]", "1.5");
  browser.follow("#accommodate button");
  browser.await("90m");

  browser.drop_cookies();
  browser.open_as("ada", stranger.url + exam);
  browser.await("You have 90m");
  browser.inspect("exam-before");
  browser.answer(".start", true);
  browser.await("Your time ends in 1:2");
  browser.inspect("exam-started");
  browser.open(stranger.url + "/scoreboard");
  browser.await("closed to you until you have finished");
  browser.inspect("exam-elsewhere");
  browser.follow("#exam-bar a");
  browser.follow(".piece a");
  browser.click("#language-field option[value=python3]");
  browser.inspect("exam-problem");

  // The end is moved to a few seconds from now, and the code is never submitted.
  const auto begun = parse_time(
      root.get("/api/v1" + exam + "/sittings").json()["items"][0]["started"].get<std::string>());
  const auto gone =
      std::chrono::ceil<std::chrono::seconds>(std::chrono::system_clock::now() - begun.value());
  prepare("/cs/assignments/exam", {{"duration", fmt::format("{}s", (gone.count() + 12) * 2 / 3)}});
  browser.open(stranger.url + "/problems/riddle");
  browser.click("#language-field option[value=python3]");
  browser.write_code(adding);
  browser.await("Your time is up");
  EXPECT_TRUE(earns(20));
  browser.open(stranger.url + exam);
  browser.await("20 / 20");
  browser.await("when everyone's time is over");
  browser.inspect("exam-over");

  browser.drop_cookies();
  browser.open_as("tess", stranger.url + exam);
  browser.follow("#sittings");
  browser.await("1 not started, 0 sitting, 1 finished");
  browser.set_value("[name=extra]", "10m");
  browser.follow("[name=version] ~ button");
  browser.await("1 sitting");
  browser.inspect("exam-sittings");
}

}  // namespace

std::vector<std::string> routes_of_teams_and_exams() {
  std::vector<std::string> routes;
  for (const RoleStatuses& one : role_statuses()) {
    for (const bool in_api : {true, false}) routes.push_back(full_route(one.route, in_api));
  }
  return routes;
}

}  // namespace grader::testing
