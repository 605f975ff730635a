// A form on a page that another tab has overtaken does nothing twice, and loses nothing typed.

#include "author_site.hpp"
#include "browser.hpp"
#include "contest_site.hpp"
#include "course_site.hpp"

namespace grader::testing {
namespace {

std::string seen_on(const Client& client, const std::string& path) {
  const std::string page = client.get(path).body;
  const std::string lead_in = R"(name="seen" value=")";
  const std::size_t at = page.find(lead_in);
  if (at == std::string::npos) throw JudgeError("{} has no form that says what it saw", path);
  const std::size_t start = at + lead_in.size();
  return page.substr(start, page.find('"', start) - start);
}

TEST(StalePages, TwoJurorsWhoAnswerOneMishapGiveTheTimeOnce) {
  ContestSite site(0);
  const Client& june = site.tokens["june"];
  const std::string jury = "/contests/cup/jury";
  for (const char* team : {"", "Rooks"}) {
    const Fields form{{"by", "15m"}, {"team", team}, {"seen", seen_on(june, jury)}};
    ASSERT_EQ(site.root.post(jury + "/extend", form).status, 303);
    const Reply second = june.post(jury + "/extend", form);
    EXPECT_EQ(second.status, 409);
    EXPECT_THAT(second.body, HasSubstr(R"(name="by" value="15m")"));
  }
  EXPECT_EQ(seen_on(june, jury), "the contest now lasts 135m, and Rooks has 15m more");
}

TEST(StalePages, DiscardingAnAppliedRejudgeDoesNotSayThatTheOldResultsStand) {
  ContestSite site;
  graded(site.root, site.send_at("cy", 5, ContestSite::right));
  site.prepare("/cup/rejudge", nlohmann::json::object());
  const std::string page = "/contests/cup/rejudge";
  const Fields form{{"seen", seen_on(site.root, page)}};
  ASSERT_TRUE(
      eventually([&] { return site.root.post("/api/v1" + page + "/apply").status == 200; }));
  const Reply late = site.root.post(page + "/discard", form);
  EXPECT_EQ(late.status, 409);
  EXPECT_THAT(late.body, HasSubstr("applied or discarded already"));
}

TEST(StalePages, ASittingThatFollowsAResetIsNotEndedWipedOrRemoved) {
  CourseSite site;
  site.prepare("/cs/assignments", {{"name", "exam"}, {"problems", {"sum"}}, {"duration", "1h"}});
  const std::string sittings = "/courses/cs/assignments/exam/sittings";
  const Client& tess = site.tokens["tess"];
  const auto start = [&] {
    site.prepare("/cs/assignments/exam/sittings/start", {{"user", "ada"}});
  };
  start();
  const Fields form{{"user", "ada"}, {"extra", "5m"}, {"seen", seen_on(tess, sittings)}};
  ASSERT_EQ(tess.post(sittings + "/reset", form).status, 303);
  ASSERT_TRUE(eventually([&] {
    site.prepare("/cs/assignments/exam/sittings/reset", {{"user", "ada"}});
    start();
    return seen_on(tess, sittings) != form.at("seen");
  }));
  const nlohmann::json running = tess.get("/api/v1" + sittings).json();
  for (const char* verb : {"/reset", "/finish", "/time"}) {
    const Reply late = tess.post(sittings + verb, form);
    EXPECT_EQ(late.status, 409) << verb;
    EXPECT_THAT(late.body, HasSubstr("has been reset, and started again")) << verb;
  }
  EXPECT_THAT(tess.post("/courses/cs/assignments/exam/remove").body,
              HasSubstr("have started cs/exam"));
  EXPECT_EQ(tess.get("/api/v1" + sittings).json(), running);
}

TEST(StalePages, NeitherARestoreNorAnUploadReplacesAVersionThatItsPageDidNotShow) {
  const authors::AuthorSite site;
  site.make();
  site.ended(site.change({{"title", "Second"}}));
  const std::string history = "/admin/problems/twice/history";
  const Fields restore{{"version", "1"}, {"seen", seen_on(site.tess, history)}};
  const Fields upload{{"seen", seen_on(site.tess, site.page)}};
  site.ended(site.change({{"title", "Third"}}));
  for (const Reply& late :
       {site.tess.post(history + "/revert", restore),
        site.tess.upload(site.page + "/package", "package", "a.zip", "zip", upload)}) {
    EXPECT_EQ(late.status, 409);
    EXPECT_THAT(late.body, HasSubstr("there is now a version 3"));
  }
  EXPECT_EQ(site.versions().size(), 3);
  const Fields again{{"version", "1"}, {"seen", seen_on(site.tess, history)}};
  EXPECT_EQ(site.tess.post(history + "/revert", again).status, 303);
}

TEST(StalePages, ANewProblemDoesNotReplaceAnotherTabsThatIsStillUnchecked) {
  TestSite site;
  const Client root = site.user("root", true);
  Fields form{{"id", "twice"}, {"title", "One"}, {"statement", "First"},
              {"input0", "1"}, {"output0", "2"}, {"sample0", "on"}};
  ASSERT_EQ(root.post("/admin/new-problem", form).status, 303);
  form["statement"] = "Another";
  const Reply second = root.post("/admin/new-problem", form);
  EXPECT_THAT(second.body, HasSubstr("has been begun already"));
  EXPECT_THAT(second.body, HasSubstr("Another</textarea>"));
  EXPECT_THAT(root.get("/admin/problems/twice/change").body, HasSubstr("<p>First</p>"));
}

TEST(StalePages, MarkingAGroupAsksBeforeItReplacesLowerPointsByHand) {
  CourseSite site;
  graded(site.root, site.hand_in("ada", "print(0)"));
  site.prepare("/cs/assignments/one/points",
               {{"user", "ada"}, {"problem", "sum"}, {"points", 2}, {"reason", "Theirs"}});
  const Fields form{{"group", "1"}, {"submissions", "1"}, {"points", "3"}, {"reason", "Mine"}};
  const std::string path = "/failures?problem=sum&in=cs/one";
  EXPECT_THAT(site.tokens["tom"].post(path, form).body, HasSubstr("by hand to ada (2)?"));
  EXPECT_EQ(post_agreed(site.tokens["tom"], path, form).status, 303);
}

TEST(StalePages, ANewTeamOrSectionSaysWhatItHasEnded) {
  CourseSite site;
  for (const char* name : {"olga", "eve"}) site.prepare("/cs/members", {{"user", name}});
  site.prepare("/cs/assignments/one/teams", {{"users", {"ada", "eve"}}});
  EXPECT_THAT(site.grader.run({"assignment", "team", "cs/one", "ada", "olga"}).out,
              HasSubstr("That parts them from eve."));
  site.prepare("/cs/sections", {{"user", "ada"}, {"sections", {"A"}}});
  EXPECT_THAT(site.grader.run({"course", "section", "cs", "ada", "B"}).out,
              HasSubstr("ada is in B. They have left A."));
}

TEST(StalePages, ARefusalIsShownEvenIfItsFormIsNoLongerOnThePage) {
  CourseSite site;
  site.prepare("/cs/archive", nlohmann::json::object());
  for (const char* path : {"/courses/cs/people", "/courses/cs/sections"})
    EXPECT_THAT(site.root.post(path, {{"user", "ada"}}).body, HasSubstr("is archived, so")) << path;
  EXPECT_THAT(site.root.post("/admin/problems/gone/settings").body,
              HasSubstr("problem &quot;gone&quot;"));
}

TEST(StalePages, WhatWasTypedOutlastsItsAssignmentAndItsSession) {
  CourseSite site;
  Browser browser;
  const std::string course = site.stranger.url + "/courses/cs";
  browser.open_as("tess", course + "/assignments/one/settings");
  browser.set_value("[name=title]", "Mine <b>");
  browser.set_value("[name=rubric]", "Style");
  browser.follow("#assignment .primary");
  browser.await("has no points");
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('#unsaved').length"), 0);
  site.prepare("/cs/assignments/one/remove", nlohmann::json::object());
  browser.follow("#assignment .primary");
  browser.await("has no assignment");
  EXPECT_EQ(browser.value_of("#unsaved textarea"), "Mine <b>");
  browser.inspect("unsaved-removed");

  browser.open(course + "/assignments");
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('#unsaved').length"), 0);
  browser.set_value("[name=name]", "two");
  browser.drop_cookies();
  browser.follow("#assignment .primary");
  browser.await("You had been logged out, so nothing was saved.");
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('#unsaved').length"), 0);
  browser.log_in("tess", test_password);
  EXPECT_EQ(browser.value_of("#unsaved textarea"), "two");
  EXPECT_EQ(browser.evaluate("location.pathname"), "/courses/cs/assignments");
  browser.inspect("unsaved-logged-out");
}

}  // namespace
}  // namespace grader::testing
