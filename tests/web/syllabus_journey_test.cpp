#include "base/time.hpp"
#include "browser.hpp"
#include "course_site.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;

class SyllabusJourney : public ::testing::Test, public CourseSite {
 protected:
  void visit(const std::string& name, const std::string& path) {
    browser.drop_cookies();
    browser.open_as(name, stranger.url + path);
  }

  Browser browser;
};

TEST_F(SyllabusJourney, ATeacherSetsTheRulesAndAStudentReadsWhatTheyMean) {
  user("bob");
  prepare("/cs/members", {{"user", "bob"}});
  prepare("/cs/assignments/one", {{"due", format_timestamp(std::chrono::floor<std::chrono::minutes>(
                                              std::chrono::system_clock::now() - 49h))},
                                  {"late_penalty", 10}});
  browser.open_as("tess", stranger.url + "/courses/cs/assignments/one/settings");
  EXPECT_THAT(browser.text_of("main"),
              Not(::testing::ContainsRegex("Category|What counts|Section")));

  browser.open(stranger.url + "/courses/cs");
  browser.click("summary:has(+ #course-settings)");
  browser.set_value("[name=late_days]", "2");
  browser.follow("#course-settings button");
  browser.click("#categories summary");
  browser.type("#new-category [name=name]", "<b>Home work");
  browser.type("#new-category [name=weight]", "100");
  browser.double_click("#new-category button");
  browser.inspect("course-rules");
  browser.follow(".tabs a[href$=grades]");
  browser.await("no course percentage while one has no category");

  browser.open(stranger.url + "/courses/cs/assignments/one/settings");
  browser.set_value("[name=category]", "<b>Home work");
  browser.click("#more-rules summary");
  browser.set_value("[name=counts]", "last");
  browser.set_value("[name=closes]", "2001-01-01T12:00");
  browser.follow("#assignment button.primary");
  browser.await("closing time is before the due time");
  EXPECT_EQ(browser.value_of("[name=category]"), "<b>Home work");
  browser.inspect("more-rules");
  browser.set_value("[name=closes]", "2199-01-01T12:00");
  browser.follow("#assignment button.primary");

  prepare("/cs/sections", {{"user", "ada"}, {"sections", {"A & 1"}}});
  prepare("/cs/sections", {{"user", "tom"}, {"sections", {"A & 1"}}});
  browser.follow(".tabs a[href$=people]");
  browser.click("summary:has(+ #set-sections)");
  browser.type("#set-sections [name=user]", "bob");
  browser.type("#set-sections [name=sections]", "B");
  browser.follow("#set-sections button");
  browser.inspect("people-sections");
  browser.open(stranger.url + "/courses/cs/assignments/one");
  browser.set_value("#sections select", "B");
  browser.follow("#sections button");
  browser.set_value("#section-times [name=due]", "2001-01-01T12:00");
  browser.follow("#section-times button");
  browser.await("no extension");
  browser.set_value("#section-times [name=due]", "2198-01-01T12:00");
  browser.follow("#section-times button");
  browser.await("For section B, cs/one is due 2198-01-01");
  EXPECT_THAT(browser.text_of(".grades"), Not(HasSubstr("ada")));
  browser.inspect("section-times");

  visit("ada", "/problems/sum?to=cs/one");
  EXPECT_EQ(browser.text_of("#cost"),
            "Handed in now, this earns at most 9 of 10. That would use 2 of the 2 late days that "
            "you have left.");
  browser.inspect("cost");
  EXPECT_EQ(
      tokens["ada"].get("/api/v1/courses/cs/assignments/one/cost?problem=sum").json()["points"], 9);
  EXPECT_EQ(
      tokens["ada"].get("/api/v1/courses/cs/assignments/one/cost?problem=sum&user=bob").status,
      403);
  graded(root, hand_in("ada", "print(sum(map(int, input().split())))"));
  browser.open(stranger.url + "/courses/cs");
  EXPECT_EQ(browser.text_of("#so-far"), "90%");
  browser.await("0 of 2 late days left");
  browser.await("Late days cover 2, and the rest costs 10%");
  browser.inspect("own-standing");

  visit("tom", "/courses/cs/grades");
  EXPECT_THAT(browser.text_of(".grades"), Not(HasSubstr("bob")));
  browser.set_value("#sections select", "");
  browser.follow("#sections button");
  EXPECT_THAT(browser.text_of(".grades"), HasSubstr("bob"));
  browser.inspect("weighted-grades");
  browser.follow(".grades .person a");
  EXPECT_EQ(browser.text_of("#in-all"), "90%");
  browser.inspect("student-standing");
  browser.open(stranger.url + "/submissions?to=cs/one");
  EXPECT_THAT(browser.text_of("#live"), HasSubstr("ada"));
  browser.set_value("[name=section]", "B");
  browser.follow("form[aria-label=Filters] button");
  browser.await("There are no such submissions");
}

}  // namespace
}  // namespace grader::testing
