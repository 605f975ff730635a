#include "course_access.hpp"

#include <array>

#include "base/text.hpp"
#include "course_site.hpp"

namespace grader::testing {
namespace {

/// The least that one must be. Below it, members of the course get 403, and others 404.
enum class Least { user, student, assistant, teacher, admin };

struct CourseExpectation {
  std::string route;
  Least least;
  /// In a value, "#" stands for a number that no other request has used.
  Fields values;
  int status = 0;  ///< If not 200, or 303 for a form.
};

std::vector<CourseExpectation> course_expectations() {
  using enum Least;
  const std::string one = "/courses/{}/assignments/{}";
  const Fields points{{"user", "ada"}, {"problem", "sum"}, {"points", "1"}, {"reason", "#"}};
  std::vector<CourseExpectation> all{
      {"GET /courses/{}", student},
      {"GET /courses/{}/people", assistant},
      {"GET /courses/{}/grades", assistant},
      {"GET /courses/{}/grades.csv", assistant},
      {"GET /courses/{}/reports.zip", assistant},
      {"GET /courses/{}/assignments", teacher},
      {"GET " + one + "/settings", teacher},
      {"GET " + one + "/grades.csv", assistant},
      {"GET " + one + "/reports.zip", assistant},
      {"GET " + one + "/students/{}", assistant},
      {"GET /courses/{}/students/{}", assistant},
      {"GET /api/v1" + one + "/cost", student, {}, 404},
      {"GET /courses/{}/enroll", teacher},
      {"GET " + one + "/marking/{}", assistant},
      {"POST " + one + "/marking", assistant, {}, 422},
      {"POST " + one + "/marking/{}", assistant},
      {"GET " + one + "/regrades", student},
      {"GET /courses/{}/regrades", assistant},
      {"POST /courses/{}/regrades/{}", assistant, {{"answer", "#"}}},
      {"GET /api/v1/courses/{}/regrades", student},
      {"POST /api/v1/regrades/{}/answer", assistant, {{"answer", "#"}}},
      {"GET /api/v1" + one + "/comments", assistant},
      {"POST /api/v1" + one + "/marking/next", assistant, {}, 422},
      {"POST /api/v1" + one + "/mark",
       assistant,
       {{"user", "ada"}, {"item", "x"}, {"points", "1"}},
       404},
      {"GET /courses/{}/fill", assistant},
      {"POST /courses/{}/enroll", teacher, {}, 422},
      {"POST /api/v1/courses/{}/enroll", teacher},
      {"POST /courses/{}/settings", teacher, {{"title", "#"}}},
      {"POST /api/v1/courses/{}", teacher, {{"title", "#"}}},
      {"POST /courses/{}/people", teacher, {{"user", "ada"}}},
      {"POST /courses/{}/assignments", teacher, {{"name", "a#"}, {"problem:sum", "on"}}},
      {"POST " + one + "/settings", teacher, {{"problem:sum", "on"}}},
      {"GET /api/v1/courses/{}/members", assistant},
      {"GET /api/v1/courses/{}/grades", student},
      {"GET /api/v1/courses/{}/assignments", student},
      {"GET /api/v1" + one + "/grades", student},
      {"POST /api/v1/courses/{}/members", teacher, {{"user", "ada"}}},
      {"POST /api/v1/courses/{}/assignments", teacher, {{"name", "a#"}, {"problems", "sum"}}},
      {"POST /api/v1" + one, teacher, {{"title", "#"}}}};
  const std::vector<CourseExpectation> as_page_and_in_api{
      {"GET /courses", user},
      {"GET " + one, student},
      {"GET " + one + "/marking", assistant},
      {"POST " + one + "/rename-item", teacher, {{"item", "x"}, {"name", "y"}}, 404},
      {"POST " + one + "/regrades", student, {{"text", ""}}, 422},
      {"GET " + one + "/download", assistant},
      {"POST " + one + "/download", assistant, {}, 422},
      {"GET " + one + "/work/{}", assistant, {}, 404},
      {"POST " + one + "/unplaced/{}", assistant, {}, 404},
      {"POST /courses/{}/fill", assistant, {}, 422},
      {"POST /courses", admin, {{"course", "c#"}}},
      {"POST /courses/{}/categories", teacher, {{"name", "x"}}, 422},
      {"POST /courses/{}/sections", teacher, {{"user", "ada"}, {"sections", "none"}}},
      {"POST /courses/{}/archive", teacher, {{"archived", "false"}}},
      {"POST /courses/{}/copy", teacher, {{"course", "c#"}, {"shift", "1w"}}},
      {"POST " + one + "/extend", teacher, {{"user", "ada"}, {"due", ""}}},
      {"POST " + one + "/points", assistant, points},
      {"POST " + one + "/release", teacher},
      {"POST " + one + "/rejudge", teacher},
      {"POST " + one + "/remove", teacher, {}, 422},
      {"POST /courses/{}/introduce", student},
      {"POST /submissions/{}/strike", teacher, {{"struck", "false"}}},
      {"POST /submissions/{}/rejudge", teacher},
      {"POST /submissions/{}/comments", assistant, {{"text", "#"}}},
      {"POST /submissions/{}/comments/remove", assistant, {{"id", "last"}}}};
  for (CourseExpectation expected : as_page_and_in_api) {
    all.push_back(expected);
    expected.route.insert(expected.route.find('/'), "/api/v1");

    all.push_back(expected);
  }
  return all;
}

struct Visitor {
  std::string name;
  Least rank;
};

class CourseAccess : public ::testing::Test, public CourseSite {
 protected:
  Reply request(const Client& client, const CourseExpectation& expected) {
    std::string path = expected.route.substr(expected.route.find(' ') + 1);
    path = replaced(replaced(path, "courses/{}", "courses/cs"), "submissions/{}", "submissions/1");
    path = replaced(path, "students/{}", "students/" + std::to_string(ada_));
    path = replaced(path, "marking/{}", "marking/" + std::to_string(ada_));
    path = replaced(path, "regrades/{}", "regrades/1");
    path = replaced(path, "{}", "one");
    if (expected.route.starts_with("GET")) return client.get(path);
    Fields values = expected.values;
    for (auto& [name, value] : values) {
      value = replaced(value, "#", std::to_string(++used_));
      if (value != "last") continue;
      value = root.post_json("/api/v1/submissions/1/comments", {{"text", "x"}}).json()["id"].dump();
    }
    return path.starts_with("/api/") ? client.post_json(path, values) : client.post(path, values);
  }

  static int status_for(const Visitor& visitor, const CourseExpectation& expected) {
    const bool is_form = expected.route.starts_with("POST") && !is_api(expected);
    if (visitor.rank >= expected.least) {
      if (expected.status != 0) return expected.status;
      return is_form ? 303 : 200;
    }
    return visitor.rank == Least::user && expected.least != Least::admin ? 404 : 403;
  }

  static bool is_api(const CourseExpectation& expected) {
    return expected.route.find("/api/") != std::string::npos;
  }

 private:
  std::int64_t ada_ = number_of(person("ada"));
  int used_ = 0;
};

TEST_F(CourseAccess, EveryRouteAsEachRoleAndAsAnotherCoursesPeople) {
  ASSERT_EQ(graded(root, hand_in("ada", "print(1)"))["id"], 1);
  prepare("/cs/assignments/one/release", {{"released", true}});
  ASSERT_EQ(tokens["ada"]
                .post_json("/api/v1/courses/cs/assignments/one/regrades", {{"text", "Why?"}})
                .status,
            200);
  const std::array<Visitor, 6> visitors{{{"eve", Least::user},
                                         {"olga", Least::user},
                                         {"ada", Least::student},
                                         {"tom", Least::assistant},
                                         {"tess", Least::teacher},
                                         {"root", Least::admin}}};
  const std::string origin = "Origin: " + stranger.url;
  for (const CourseExpectation& expected : course_expectations()) {
    SCOPED_TRACE(expected.route);
    Reply unknown = request(stranger.with(origin), expected);
    EXPECT_TRUE(is_api(expected) ? unknown.status == 401
                                 : unknown.headers["location"].starts_with("/login"));
    for (const Visitor& visitor : visitors) {
      CourseExpectation sent = expected;
      // Members introduce themselves, and the admin is none.
      if (sent.route.ends_with("/introduce") && visitor.rank == Least::admin)
        sent.values["user"] = "ada";
      const Reply reply = request(session(visitor.name).with(origin), sent);
      EXPECT_EQ(reply.status, status_for(visitor, expected)) << visitor.name;
    }
    if (expected.route.starts_with("GET")) continue;
    EXPECT_EQ(request(session("root").with("Origin: null"), expected).status, 403);
  }
}

TEST_F(CourseAccess, CourseworkIsSeenOnlyByItsAuthorAndTheCoursesStaff) {
  ASSERT_EQ(graded(root, hand_in("ada", "print(1)"))["to"], "cs/one");
  const Client bob = user("bob");
  prepare("/cs/members", {{"user", "bob"}});
  for (const char* path : {"/submissions/1", "/api/v1/submissions/1",
                           "/api/v1/submissions/1/events", "/api/v1/submissions/1/source"}) {
    for (const char* name : {"ada", "tom", "tess"}) {
      EXPECT_EQ(tokens[name].get(path).status, 200) << path << ' ' << name;
    }
    for (const Client& other : {bob, tokens["eve"], tokens["olga"]}) {
      EXPECT_EQ(other.get(path).status, 404) << path;
    }
  }
  for (const char* path : {"/scoreboard", "/api/v1/scoreboard", "/api/v1/courses/cs/grades",
                           "/api/v1/submissions?to=cs/one", "/submissions?to=cs/one"}) {
    const Reply reply = bob.get(path);
    EXPECT_EQ(reply.status, 200) << path;
    EXPECT_THAT(reply.body, Not(::testing::ContainsRegex("\\bada\\b"))) << path;
  }
  EXPECT_EQ(hand_in("eve", "print(1)").status, 404);
  EXPECT_EQ(tokens["olga"].get("/api/v1/submissions?to=cs/one").status, 404);
}

TEST(CourseScoreboard, ItCanBeTurnedOff) {
  TestSite site(0, "server: {scoreboard: false}");
  const Client ada = site.user("ada");
  EXPECT_THAT(ada.get("/").body, Not(HasSubstr("/scoreboard")));
  EXPECT_EQ(ada.get("/scoreboard").status, 404);
  EXPECT_EQ(ada.get("/api/v1/scoreboard").status, 404);
  EXPECT_EQ(site.user("root", true).get("/scoreboard").status, 200);
}

}  // namespace

std::vector<std::string> routes_tried_by_course_role() {
  std::vector<std::string> routes;
  for (const CourseExpectation& expected : course_expectations()) routes.push_back(expected.route);
  return routes;
}

}  // namespace grader::testing
