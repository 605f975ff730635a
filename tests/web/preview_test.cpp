// A change that lowers points or ranks names who would fall, before anything is stored.

#include "browser.hpp"
#include "contest_site.hpp"
#include "course_site.hpp"

namespace grader::testing {
namespace {

/// ada has 10 points in cs/one.
class CoursePreview : public ::testing::Test, public CourseSite {
 protected:
  CoursePreview() { graded(root, hand_in("ada", ContestSite::right)); }

  /// The total of the student in cs/one.
  double points_of(const std::string& name) {
    return tokens[name].get("/api/v1" + one + "/grades").json()["items"].at(0)["total"];
  }

  void enroll(const std::string& name, const std::string& source) {
    tokens[name] = user(name);
    prepare("/cs/members", {{"user", name}});
    graded(root, hand_in(name, source));
  }

  const std::string one = "/courses/cs/assignments/one";
};

TEST_F(CoursePreview, AGroupsPointsNameEachFallAndALaterResultIsFlagged) {
  enroll("bob", ContestSite::wrong);
  enroll("cy", ContestSite::wrong);
  prepare("/cs/assignments/one/points",
          {{"user", "bob"}, {"problem", "sum"}, {"points", 9}, {"reason", "Ill <b>"}});
  Browser browser;
  browser.open_as("tess", stranger.url + "/failures?in=cs/one");
  browser.click("main details:has(form) summary");
  browser.type("[name=comment]", "Add \"them\".\nBoth <b>.");
  browser.type("[name=points]", "4");
  browser.type("[name=reason]", "Nearly");
  browser.follow("details button");
  EXPECT_EQ(browser.text_of("#falls"),
            R"(bob in cs/one: from 9 points to 4, replacing the points by hand for "Ill <b>")");
  browser.inspect("preview-group");

  browser.follow("#back");
  EXPECT_EQ(browser.value_of("[name=comment]"), "Add \"them\".\nBoth <b>.");
  EXPECT_EQ(browser.value_of("[name=points]"), "4");
  EXPECT_EQ(browser.value_of("[name=reason]"), "Nearly");
  EXPECT_THAT(root.get("/submissions/2").body, Not(HasSubstr("Both")));
  browser.follow("details button");
  browser.follow("#confirm");
  browser.await("Marked 2 submissions");

  graded(root, hand_in("cy", ContestSite::right));
  browser.open(stranger.url + one);
  EXPECT_THAT(browser.text_of(".outdone"),
              HasSubstr("cy has 4 points by hand for sum in cs/one, but has since earned 10."));
  browser.inspect("points-outdone");
}

TEST_F(CoursePreview, TakingAProblemOutWaitsForAPreviewThatIsUpToDate) {
  Browser browser;
  browser.open_as("tess", stranger.url + one + "/settings");
  browser.inspect("assignment-settings");
  browser.click("[name='problem:sum']");
  browser.click("[name='problem:pooks']");
  browser.click("#more-rules summary");
  browser.click("[name='languages:python3']");
  browser.set_value("[name=title]", "Chess");
  browser.follow("#assignment .primary");
  EXPECT_EQ(browser.text_of("#falls"), "ada in cs/one: from 10 points to 0");

  browser.follow("#back");
  EXPECT_EQ(browser.value_of("[name=title]"), "Chess");
  EXPECT_EQ(
      browser.evaluate("[...document.querySelectorAll('input:checked')].map(box => box.name)"),
      nlohmann::json({"problem:pooks", "languages:python3"}));
  browser.follow("#assignment .primary");

  enroll("bob", ContestSite::right);
  browser.follow("#confirm");
  browser.await("has changed since");
  EXPECT_THAT(browser.text_of("#falls"), HasSubstr("bob in cs/one: from 10 points to 0"));
  EXPECT_EQ(points_of("ada"), 10);
  browser.inspect("preview-out-of-date");

  const std::size_t logged = root.get("/api/v1/audit").json()["items"].size();
  browser.double_click("#confirm");
  browser.await("Saved.");
  EXPECT_EQ(points_of("ada"), 0);
  EXPECT_EQ(root.get("/api/v1/audit").json()["items"].size(), logged + 1);
}

TEST_F(CoursePreview, AClearedPenaltyIsPreviewedAndTheTypedTimeStaysInItsZone) {
  const auto due = system_clock().now() - std::chrono::hours(12);
  prepare("/cs/assignments/one", {{"due", format_timestamp(due)}, {"late_penalty", 10}});
  prepare("/cs", {{"time_zone", "Asia/Kolkata"}});
  Browser browser;
  browser.open_as("tess", stranger.url + one + "/settings");
  browser.set_value("[name=late_penalty]", "");
  browser.set_value("[name=opens]", "2020-03-01T09:30");
  browser.follow("#assignment .primary");
  EXPECT_EQ(browser.text_of("#falls"), "ada in cs/one: from 9 points to 0");
  browser.follow("#back");
  EXPECT_EQ(browser.value_of("[name=late_penalty]"), "");
  EXPECT_EQ(browser.value_of("[name=opens]"), "2020-03-01T09:30");
  EXPECT_EQ(points_of("ada"), 9);
  browser.follow("#assignment .primary");
  browser.follow("#confirm");
  EXPECT_EQ(points_of("ada"), 0);
  const nlohmann::json saved = root.get("/api/v1" + one).json();
  EXPECT_EQ(saved["opens"], "2020-03-01T04:00:00Z");
  EXPECT_EQ(saved["due"], format_timestamp(due));
}

TEST_F(CoursePreview, TheApiListsTheFallsOfADryRunAndStrikesWithoutAsking) {
  const Client& tess = tokens["tess"];
  const auto falls = nlohmann::json::parse(R"({"dry_run": true, "falls": [{
      "who": "ada", "in": "cs/one",
      "before": {"points": 10, "rank": null}, "after": {"points": 0, "rank": null}}]})");
  const std::string strike = "/api/v1/submissions/1/strike";
  prepare("/cs/assignments/one", {{"due", "2019-01-01T00:00Z"}});
  prepare("/cs/assignments/one/extend", {{"user", "ada"}, {"due", "2199-01-01T00:00Z"}});
  const std::string audit = root.get("/api/v1/audit").body;
  for (auto [path, body] : std::map<std::string, nlohmann::json>{
           {strike, {{"struck", true}}},
           {"/api/v1" + one, {{"problems", {"pooks"}}}},
           {"/api/v1" + one + "/extend", {{"user", "ada"}, {"due", "2020-01-01T00:00Z"}}},
           {"/api/v1" + one + "/points",
            {{"user", "ada"}, {"problem", "sum"}, {"points", 0}, {"reason", "Copied"}}}}) {
    body["dry_run"] = true;
    EXPECT_EQ(tess.post_json(path, body).json(), falls) << path;
  }
  EXPECT_EQ(tess.post_json("/api/v1" + one, {{"title", "T"}, {"dry_run", true}}).json()["falls"],
            nlohmann::json::array());
  EXPECT_EQ(tess.post_json(strike, {{"dry_run", "yes"}}).status, 422);
  EXPECT_EQ(tess.post_json("/api/v1" + one + "/release", {{"dry_run", true}}).status, 422);
  EXPECT_EQ(root.get("/api/v1/audit").body, audit);
  EXPECT_EQ(points_of("ada"), 10);

  EXPECT_EQ(tess.post(strike).json()["struck"], true);
  EXPECT_EQ(points_of("ada"), 0);
  EXPECT_EQ(tess.post_json(strike, {{"struck", false}}).json()["struck"], false);
  EXPECT_EQ(points_of("ada"), 10);
}

TEST_F(CoursePreview, ADryRunInTheAddressChangesNothing) {
  EXPECT_EQ(tokens["tess"].post("/api/v1/submissions/1/strike?dry_run=true").status, 422);
  EXPECT_EQ(points_of("ada"), 10);
}

TEST(ContestPreview, TakingAProblemOutNamesTheTeamsThatFall) {
  ContestSite site;
  site.prepare("/cup", {{"problems", {"sum", "pooks"}}});
  graded(site.root, site.send_at("ada", 10, ContestSite::right));
  const auto problems = [&] {
    return site.root.get("/api/v1/contests/cup").json()["problems"].size();
  };
  Browser browser;
  browser.open_as("june", site.stranger.url + "/contests/cup/settings");
  browser.set_value("[name=problems]", "B=pooks");
  browser.follow("#settings .primary");
  EXPECT_EQ(browser.text_of("#falls"), "Rooks in cup: from 1 solved to 0");
  browser.follow("#back");
  EXPECT_THAT(browser.value_of("[name=problems]"), ::testing::MatchesRegex("B=pooks\n?"));
  EXPECT_EQ(problems(), 2);
  browser.follow("#settings .primary");
  browser.double_click("#confirm");
  browser.await("Saved.");
  EXPECT_EQ(problems(), 1);
}

}  // namespace
}  // namespace grader::testing
