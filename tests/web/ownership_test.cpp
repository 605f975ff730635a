// Who may read, assign and change a problem.

#include "browser.hpp"
#include "contest_site.hpp"
#include "course_site.hpp"

namespace grader::testing {
namespace {

/// Of the hidden problems, tess owns "mine", and olga owns "lent", which she shares with tess, and
/// "exam".
class Ownership : public ::testing::Test, public CourseSite {
 protected:
  Ownership() {
    for (const auto& [id, owner] : Fields{{"mine", "tess"}, {"lent", "olga"}, {"exam", "olga"}}) {
      grader.run({"new", id, "--hidden"});
      EXPECT_EQ(root.post_json("/api/v1/problems/" + id + "/transfer", {{"owner", owner}}).status,
                200);
    }
    EXPECT_EQ(tokens["olga"].post_json("/api/v1/problems/lent/share", {{"with", "tess"}}).status,
              200);
  }

  const Client& tess = tokens["tess"];
  const std::string one = "/courses/cs/assignments/one";
};

TEST_F(Ownership, ATeacherOrJurorListsAndAddsOnlyTheirOwnSharedAndOpenProblems) {
  root.post_json("/api/v1/contests", {{"contest", "cup"},
                                      {"problems", {"sum"}},
                                      {"start", "2199-01-01T10:00Z"},
                                      {"duration", "2h"}});
  root.post_json("/api/v1/contests/cup/jury", {{"users", {"tess"}}});
  for (const std::string& path : std::vector<std::string>{
           "/courses/cs/assignments", one + "/settings", "/contests/cup/settings"}) {
    const std::string page = tess.get(path).body;
    for (const std::string id : {"mine", "lent", "pooks"})
      EXPECT_THAT(page, HasSubstr("problem:" + id)) << path;
    EXPECT_THAT(page, Not(HasSubstr("problem:exam"))) << path;
  }

  const auto statuses = [&](const std::string& id) {
    const nlohmann::json ids = {id};
    const std::string tick = "problem:" + id;
    std::vector<int> all;
    for (const Reply& reply :
         {tess.post_json("/api/v1/courses/cs/assignments", {{"name", id}, {"problems", ids}}),
          tess.post_json("/api/v1" + one, {{"problems", {id + "=5"}}}),
          tess.post_json("/api/v1/contests/cup", {{"problems", ids}}),
          tess.post_json("/api/v1/contests/cup/link", {{"label", "A"}, {"problem", id}}),
          tess.post("/courses/cs/assignments", {{"name", id + "2"}, {tick, "on"}}),
          tess.post(one + "/settings", {{tick, "on"}}),
          tess.post("/contests/cup/settings", {{tick, "on"}}),
          tess.post("/contests/cup/settings", {{"problems", "A=" + id}}),
          tess.get("/problems/" + id)}) {
      all.push_back(reply.status);
    }
    return all;
  };
  for (const char* id : {"mine", "lent", "pooks"})
    EXPECT_EQ(statuses(id), std::vector({200, 200, 200, 200, 303, 303, 303, 303, 200})) << id;
  EXPECT_THAT(statuses("exam"), ::testing::Each(404));
  for (const char* path : {"/", "/api/v1/problems", "/admin/problems", "/problems/exan"})
    EXPECT_THAT(tess.get(path).body, Not(::testing::ContainsRegex("\\bexam\\b"))) << path;
}

TEST_F(Ownership, NobodyChangesSharesExportsOrRemovesAnothersProblem) {
  const std::string audit = root.get("/api/v1/audit").body;
  for (const std::string id : {"lent", "exam", "sum"}) {
    const std::string api = "/api/v1/problems/" + id;
    const std::string page = "/admin/problems/" + id;
    std::map<std::string, int> statuses{
        {"form", tess.get(page + "/change").status},
        {"API change", tess.post_json(api + "/change", {{"title", "T"}}).status},
        {"API transfer", tess.post_json(api + "/transfer", {{"owner", "tess"}}).status},
        {"API share", tess.post_json(api + "/share", {{"with", "ada"}}).status},
        {"package", tess.upload(page + "/change/package", "package", "a.zip", "zip").status}};
    if (id != "lent") statuses["export"] = tess.get(api + "/export").status;
    for (const char* verb : {"/open", "/hide", "/schedule", "/regenerate", "/rejudge", "/remove"})
      statuses[std::string("API ") + verb] = tess.post(api + verb).status;
    for (const char* verb :
         {"/change", "/settings", "/share", "/transfer", "/regenerate", "/rejudge", "/remove"})
      statuses[verb] = tess.post(page + verb, {{"title", "T"}, {"with", "tess"}}).status;
    for (const auto& [what, status] : statuses)
      EXPECT_THAT(status, ::testing::AnyOf(403, 404)) << what << " of " << id;
  }
  EXPECT_EQ(root.get("/api/v1/audit").body, audit);
}

TEST_F(Ownership, AnOwnerWhoIsNoAdminChangesSharesExportsAndRemovesTheirProblem) {
  Browser browser;
  browser.open_as("tess", stranger.url + "/");
  browser.follow("nav a[href='/admin/problems']");
  EXPECT_EQ(browser.evaluate("[...document.querySelectorAll('section')].map(one => one.id).join()"),
            "problem-mine");
  browser.follow("a[href$='mine/change']");
  browser.set_value("[name=title]", "Renamed");
  browser.follow("#save");
  browser.await("in use");
  browser.await("the title (mine to Renamed)");
  browser.follow("a[href$='#problem-mine']");

  EXPECT_EQ(tokens["olga"].get("/problems/mine").status, 404);
  browser.type("[name=course]", "art");
  browser.follow(".share");
  browser.await("Shared with the course art");
  browser.inspect("problems-of-an-owner");
  EXPECT_THAT(tokens["olga"].get("/problems/mine").body, HasSubstr("Renamed"));
  EXPECT_EQ(tokens["eve"].get("/problems/mine").status, 404);
  browser.follow("[name=undo]");
  EXPECT_EQ(tokens["olga"].get("/problems/mine").status, 404);

  EXPECT_THAT(tess.get("/api/v1/problems/mine/export").body, ::testing::StartsWith("PK"));
  browser.follow(".remove");
  browser.inspect("preview-removal");
  browser.follow("#confirm");
  browser.await("mine is removed");
  EXPECT_EQ(root.get("/problems/mine").status, 404);

  browser.drop_cookies();
  browser.open_as("root", stranger.url + "/admin/problems?saved=lent");
  browser.await("Shared with tess");
  browser.inspect("problems-shared");
}

TEST_F(Ownership, AHiddenProblemStaysReadableAfterItsDueTimeAndLateWorkEarnsNothing) {
  const Client& ada = tokens["ada"];
  ASSERT_EQ(root.post("/api/v1/problems/sum/hide").status, 200);
  Fields solution{{"source", "print('my draft')"}, {"language", "python3"}, {"to", "cs/one"}};
  ASSERT_EQ(ada.post("/problems/sum/draft", solution).status, 200);
  prepare("/cs/assignments/one", {{"due", "2020-01-01T00:00Z"}});
  for (const char* path : {"/problems/sum", "/problems/sum?to=cs/one"}) {
    const Reply page = ada.get(path);
    EXPECT_EQ(page.status, 200) << path;
    EXPECT_THAT(page.body, HasSubstr("my draft")) << path;
    EXPECT_THAT(page.body, HasSubstr("earns nothing")) << path;
  }
  solution["source"] = ContestSite::right;
  ASSERT_EQ(ada.post("/problems/sum/submit", solution).status, 303);
  ada.get("/api/v1/submissions/1/events");
  const nlohmann::json report = ada.get("/api/v1/submissions/1").json();
  EXPECT_EQ(std::tuple(report["to"], report["verdict"], report["late"]),
            std::tuple("cs/one", "AC", true));
  EXPECT_THAT(ada.get("/submissions/1").body, HasSubstr("earns no points"));
  EXPECT_EQ(ada.get("/api/v1" + one + "/grades").json()["items"].at(0)["total"], 0);
  EXPECT_EQ(tokens["eve"].get("/problems/sum").status, 404);
}

}  // namespace
}  // namespace grader::testing
