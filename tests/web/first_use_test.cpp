// What someone meets who has not read the manual: the demo, and an admin's first steps.

#include <csignal>

#include "browser.hpp"
#include "test_site.hpp"

namespace grader::testing {
namespace {

TEST(Demo, IsLabelledReallyGradedAndLeavesNothingBehind) {
  const Grader grader;
  const fs::path temporary = grader.folder() / "tmp";
  fs::create_directory(temporary);
  Process demo =
      grader.start({"demo", "--json"}, {.environment = {"TMPDIR=" + temporary.string()}});
  ASSERT_TRUE(eventually([&] { return demo.out().ends_with('\n') || !demo.running(); }));
  ASSERT_TRUE(demo.running()) << demo.err();
  const auto announced = nlohmann::json::parse(demo.out());
  const std::string url = announced["url"];

  Browser browser;
  browser.open(url);
  browser.await("This is a demo");
  browser.log_in(announced["student"]["user"], announced["student"]["password"]);
  browser.await("A made-up class");
  browser.await("You work with pawn2");
  browser.open(url + "/submissions/1");
  browser.await("expected 4, found 3");
  browser.inspect("demo-report");
  browser.open(url + "/courses/chess101");
  browser.await("late days left");
  browser.await("Marked by staff");
  browser.open(url + "/contests/cup/scoreboard");
  browser.await("Bishops");

  demo.signal(SIGINT);
  EXPECT_EQ(demo.wait().status, 0);
  EXPECT_TRUE(eventually([&] { return fs::is_empty(temporary); }));
  EXPECT_FALSE(fs::exists(grader.data()));
}

TEST(FirstSteps, LeadFromTheSetUpLinkToAnAssignment) {
  TestSite site;
  Browser browser;
  browser.open(site.setup_url);
  browser.type("[name=name]", "tess");
  for (const char* field : {"[name=password]", "[name=again]"}) browser.type(field, test_password);
  browser.follow("main button");
  browser.inspect("first-steps");
  browser.follow("#first-steps .primary");
  browser.type("#new-course [name=course]", "cs101");
  browser.follow("#new-course button");
  browser.await("Enroll the class from a list");
  browser.inspect("first-steps-course");

  site.user("ada");
  EXPECT_THAT(site.session("ada").get("/").body, Not(HasSubstr("First steps")));
  ASSERT_EQ(site.grader.run({"course", "join", "cs101", "ada"}).status, 0);
  browser.open(site.stranger.url);
  browser.await("Enroll the class: done");
  browser.follow("#first-steps li:last-child a");
  browser.await("New assignment");
  ASSERT_EQ(site.grader.run({"assignment", "add", "cs101/week1", "pooks"}).status, 0);
  EXPECT_THAT(site.session("tess").get("/").body, Not(HasSubstr("First steps")));
}

TEST(FirstSteps, ATeacherWhoIsNoAdminGetsThemForTheirOwnCourse) {
  TestSite site;
  for (const char* name : {"tess", "olga"}) site.user(name);
  ASSERT_EQ(site.grader.run({"course", "add", "cs", "--teacher", "tess"}).status, 0);
  ASSERT_EQ(site.grader.run({"course", "add", "art", "--teacher", "olga"}).status, 0);
  ASSERT_EQ(site.grader.run({"assignment", "add", "art/one", "pooks"}).status, 0);
  const Client tess = site.session("tess");
  const std::string home = tess.get("/").body;
  for (const char* step :
       {"/courses/cs/enroll", "/admin/new-problem?course=cs", "/courses/cs/assignments"}) {
    EXPECT_THAT(home, HasSubstr(step));
    EXPECT_EQ(tess.get(step).status, 200) << step;
  }
  EXPECT_THAT(home, Not(HasSubstr("/courses/art")));
  EXPECT_THAT(site.session("olga").get("/").body, Not(HasSubstr("First steps")));
}

TEST(TeachersHome, NamesAnAssignedProblemThatCannotBeRead) {
  TestSite site;
  site.user("tess");
  const fs::path folder = site.new_problem("sum");
  ASSERT_EQ(site.grader.run({"course", "add", "cs", "--teacher", "tess"}).status, 0);
  ASSERT_EQ(site.grader.run({"assignment", "add", "cs/one", "sum"}).status, 0);
  fs::remove_all(folder);
  EXPECT_THAT(site.session("tess").get("/").body, HasSubstr("sum cannot be read"));
}

}  // namespace
}  // namespace grader::testing
