// Marking by a rubric, and a regrade, each as the people in it do it.

#include "browser.hpp"
#include "course_site.hpp"

namespace grader::testing {
namespace {

constexpr const char* adding_source = "a, b = map(int, input().split())\nprint(a + b)\n";
constexpr const char* marking_enter = "\uE007";

struct MarkingJourney : ::testing::Test, CourseSite {
  nlohmann::json totals(const std::string& reader) {
    nlohmann::json all;
    const nlohmann::json page = tokens[reader].get("/api/v1" + one + "/grades").json();
    for (const auto& line : page["items"]) all[line["user"].get<std::string>()] = line["total"];
    return all;
  }

  const std::string one = "/courses/cs/assignments/one";
};

TEST_F(MarkingJourney, AnAssistantMarksTheClassByKeys) {
  for (const char* name : {"bob", "cy"}) {
    tokens[name] = user(name);
    prepare("/cs/members", {{"user", name}});
  }
  for (const char* name : {"ada", "bob", "cy"}) graded(root, hand_in(name, adding_source));
  for (const std::string& page : {std::string("/"), one})
    EXPECT_THAT(session("tess").get(page).body, Not(HasSubstr("/marking")));

  Browser browser;
  browser.open_as("tess", stranger.url + one + "/settings");
  browser.click("#more-rules summary");
  browser.type("[name=rubric]", "Code <style>=3\nDesign=2");
  browser.inspect("rubric-settings");
  browser.follow("#assignment .primary");
  browser.drop_cookies();

  browser.open_as("tom", stranger.url);
  browser.await("3 to mark");
  EXPECT_EQ(browser.evaluate("document.querySelector('#practice').open"), false);
  browser.inspect("teacher-home");
  browser.follow(".needs .verdict[href]");
  browser.inspect("marking-list");
  browser.follow("#start");
  EXPECT_EQ(browser.text_of("h1"), "ada");
  browser.type(":focus", "m1.5");
  browser.click(".numbers span:nth-child(2)");
  browser.type(":focus", std::string("Name the sum.") + marking_enter);
  browser.await("on line 2 of a.py: Name the sum.");
  EXPECT_EQ(browser.value_of("[name=mark_for_design]"), "1.5");

  // tess is sent past the work that tom has open, and is told if she opens it.
  const Client tess = session("tess").with("Origin: " + stranger.url);
  const std::string ada_url = fmt::format("{}/marking/{}", one, person("ada"));
  EXPECT_THAT(tess.get(ada_url).body, HasSubstr("tom opened this work too"));
  EXPECT_EQ(tokens["tess"]
                .post_json("/api/v1" + one + "/marking/next", {{"section", ""}})
                .json()["next"]["users"][0],
            "bob");
  browser.type(":focus", "n");
  browser.await("Saved for ada");
  EXPECT_EQ(browser.text_of("h1"), "cy");
  browser.type(":focus", std::string("a2") + marking_enter + "0");
  browser.inspect("marking");
  browser.type(":focus", marking_enter);
  browser.await("Others have the rest");
  browser.await("2 of 3 marked");

  EXPECT_EQ(totals("tom"), nlohmann::json({{"ada", 14.5}, {"bob", 10}, {"cy", 12}}));
  EXPECT_EQ(totals("cy")["cy"], 10);
  EXPECT_EQ(tokens["tom"].get("/api/v1" + one + "/comments").json()["items"][0]["uses"], 2);
  EXPECT_EQ(grader.run({"assignment", "mark", "cs/one", "bob", "design", "1"}).status, 0);
  EXPECT_THAT(grader.run({"assignment", "marks", "cs/one"}).out, HasSubstr("2 of 3 marked."));
}

TEST_F(MarkingJourney, AStudentRepliesToACommentAndSeesTheAnswer) {
  graded(root, hand_in("ada", adding_source));
  prepare("/cs/assignments/one", {{"rubric", {"Style=5"}}});
  prepare("/cs/assignments/one/mark", {{"user", "ada"}, {"item", "Style"}, {"points", 2}});
  root.post_json("/api/v1/submissions/1/comments", {{"text", "No <b>names</b>."}});
  for (const char* page : {"/", "/courses/cs", "/submissions/1"})
    EXPECT_THAT(session("ada").get(page).body, Not(HasSubstr("regrade"))) << page;
  EXPECT_THAT(session("tom").get("/courses/cs").body, Not(HasSubstr("Regrades")));
  prepare("/cs/assignments/one/release", {{"released", true}});

  Browser browser;
  browser.open_as("ada", stranger.url + "/submissions/1");
  browser.follow(".comment .reply");
  browser.await("In reply to “No <b>names</b>.”");
  browser.type("[name=text]", "The statement calls them a and b.");
  browser.double_click("#ask button");
  browser.await("Waits for an answer");
  EXPECT_EQ(tokens["ada"].get("/api/v1/courses/cs/regrades?waiting=true").json()["items"].size(),
            1);
  EXPECT_THAT(grader.run({"regrade", "list", "cs"}).out, HasSubstr("Asks: The statement"));
  browser.drop_cookies();

  browser.open_as("tom", stranger.url);
  browser.await("1 request to answer");
  browser.follow(".needs .verdict[href]");
  browser.inspect("regrade-queue");
  browser.follow(".regrade .work");
  browser.await("The statement calls them a and b.");
  browser.type(":focus", "m");
  browser.follow("#save");
  browser.follow(".regrade .respond");
  browser.type("[name=answer]", "Fair. Style is now 5.");
  browser.follow(".regrade button");
  browser.await("0 requests to answer");
  browser.drop_cookies();

  browser.open_as("ada", stranger.url + one);
  browser.await("1 of 1 answered");
  browser.inspect("student-marks");
  browser.follow("a.regrades");
  browser.await("tom: Fair. Style is now 5.");
  browser.inspect("regrade-answered");
  EXPECT_EQ(totals("ada")["ada"], 15);
}

}  // namespace
}  // namespace grader::testing
