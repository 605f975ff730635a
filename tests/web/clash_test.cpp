// A form that was opened before someone else's change cannot undo it, and loses nothing typed.

#include "browser.hpp"
#include "contest_site.hpp"
#include "course_site.hpp"

namespace grader::testing {
namespace {

class CourseClash : public ::testing::Test, public CourseSite {
 protected:
  CourseClash() {
    browser.emulate("setTimezoneOverride", {{"timezoneId", "Asia/Kolkata"}});
    prepare("/cs", {{"time_zone", "Asia/Kolkata"}});
  }

  const std::string one = "/courses/cs/assignments/one";
  Browser browser;
};

TEST_F(CourseClash, AnAssignmentKeepsTheirDueTimeAndProblemsAndMyTitle) {
  prepare("/cs/assignments/one",
          {{"problems", {"pooks", "sum=10"}}, {"languages", {"python3", "c"}}});
  browser.open_as("tess", stranger.url + one + "/settings");
  browser.set_value("[name=title]", "Mine");
  prepare("/cs/assignments/one", {{"title", "Theirs <b>"},
                                  {"due", "2199-03-01T04:00:30Z"},
                                  {"problems", {"sum=10"}},
                                  {"languages", {"python3"}}});
  nlohmann::json expected = root.get("/api/v1" + one).json();
  browser.follow("#assignment .primary");
  browser.await("They set title to Theirs <b>. The form still has yours.");
  EXPECT_EQ(root.get("/api/v1" + one).json(), expected);
  EXPECT_EQ(browser.value_of("[name=due]"), "2199-03-01T09:30");
  browser.inspect("clash-assignment");
  browser.follow("#assignment .primary");
  expected["title"] = "Mine";
  EXPECT_EQ(root.get("/api/v1" + one).json(), expected);
}

TEST_F(CourseClash, PointsByHandAndAnExtension) {
  prepare("/cs/assignments/one", {{"due", "2198-01-01T12:00"}});
  browser.open_as("tess", fmt::format("{}{}/students/{}", stranger.url, one, person("ada")));
  browser.type("[name=points]", "8");
  browser.type("[name=reason]", "Mine");
  prepare("/cs/assignments/one/points",
          {{"user", "ada"}, {"problem", "sum"}, {"points", 6}, {"reason", "Theirs"}});
  browser.follow("#problem-sum button");
  browser.await("They set points to 6.");
  browser.await("They set reason to Theirs.");
  EXPECT_EQ(browser.text_of("#total"), "6");
  EXPECT_EQ(browser.value_of("[name=reason]"), "Mine");
  browser.inspect("clash-points");
  browser.follow("#problem-sum button");
  EXPECT_EQ(browser.text_of("#total"), "8");

  browser.set_value("#extend [name=due]", "2199-01-01T12:00");
  prepare("/cs/assignments/one/extend", {{"user", "ada"}, {"due", "2198-06-01T12:00Z"}});
  browser.follow("#extend button");
  EXPECT_THAT(browser.text_of(".clash"), HasSubstr("2198"));
  EXPECT_EQ(browser.value_of("#extend [name=due]"), "2199-01-01T12:00");
  browser.follow("#extend button");
  browser.await("is due 2199-01-01");
}

TEST_F(CourseClash, AnAccountsNames) {
  browser.open_as("root", stranger.url + account_url("ada"));
  browser.type("[name=name]", "Ada Lovelace");
  ASSERT_EQ(
      root.post_json("/api/v1/users/ada/rename", {{"user", "al"}, {"email", "a@x.org"}}).status,
      200);
  browser.follow("#rename");
  browser.await("They set email to a@x.org. The form now has theirs.");
  browser.follow("#rename");
  const User saved = load_user(*database, "al");
  EXPECT_EQ(saved.full_name, "Ada Lovelace");
  EXPECT_EQ(saved.email, "a@x.org");
}

TEST_F(CourseClash, AProblemsScheduleEvenAfterAnotherOfItsFormsWasRefused) {
  browser.open_as("root", stranger.url + "/admin/problems?saved=sum");
  browser.type("#problem-sum [name=with]", "nobody");
  browser.follow("#problem-sum .share");
  browser.await("nobody");
  browser.inspect("share-refused");
  browser.set_value("#problem-sum [name=deadline]", "2199-03-01T09:30");
  ASSERT_EQ(root.post("/api/v1/problems/sum/hide").status, 200);
  browser.follow("#problem-sum .primary");
  browser.await("The form now has theirs.");
  browser.inspect("clash-schedule");
  browser.follow("#problem-sum .primary");
  EXPECT_EQ(tokens["eve"].get("/problems/sum").status, 404);
  EXPECT_EQ(root.get("/api/v1/problems").json()["items"].back()["deadline"],
            "2199-03-01T04:00:00Z");
}

TEST(ContestClash, SavingTheSettingsKeepsAnExtension) {
  ContestSite site(0);
  Browser browser;
  browser.open_as("june", site.stranger.url + "/contests/cup/settings");
  browser.set_value("[name=title]", "Mine");
  site.prepare("/cup/extend", {{"by", "30m"}});
  nlohmann::json expected = site.root.get("/api/v1/contests/cup").json();
  browser.follow("#settings .primary");
  browser.await("They set duration to");
  browser.inspect("clash-contest");
  browser.follow("#settings .primary");
  expected["title"] = "Mine";
  EXPECT_EQ(site.root.get("/api/v1/contests/cup").json(), expected);
}

TEST(ContestClash, TwoJurorsAnswerOneQuestion) {
  ContestSite site(0);
  const Client& cy = site.tokens["cy"];
  const std::string path = "/api/v1/contests/cup/clarifications";
  const nlohmann::json id = cy.post_json(path, {{"text", "Why?"}}).json()["id"];
  Browser browser;
  browser.open_as("june", site.stranger.url + "/contests/cup/jury");
  browser.type("#questions textarea", "Mine");
  site.prepare("/cup/answer", {{"id", id}, {"answer", "Theirs"}});
  browser.await("No question is open.");
  browser.follow("#questions button");
  browser.await("They set answer to Theirs. The form still has yours.");
  cy.post_json(path, {{"text", "And how?"}});
  browser.await("And how?");
  EXPECT_EQ(browser.value_of("#answer-" + id.dump()), "Mine");
  EXPECT_THAT(cy.get(path).body, Not(HasSubstr("Mine")));
  browser.inspect("clash-answer");
  browser.follow("form:has(#answer-" + id.dump() + ") button");
  EXPECT_THAT(cy.get(path).body, HasSubstr("Mine"));
}

}  // namespace
}  // namespace grader::testing
