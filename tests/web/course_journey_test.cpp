#include "base/clock.hpp"
#include "base/time.hpp"
#include "browser.hpp"
#include "course_site.hpp"

namespace grader::testing {
namespace {

using namespace std::chrono_literals;

const std::string right_sum = "a, b = map(int, input().split())\nprint(a + b)";

class CourseJourney : public ::testing::Test, public CourseSite {
 protected:
  void log_in(const std::string& name) {
    browser.open(stranger.url + "/login");
    browser.log_in(name, test_password);
  }

  std::string fetched(const std::string& path) {
    return browser.evaluate(fmt::format("fetch('{}').then(reply => reply.text())", path));
  }

  std::string partly_right = read_file(problem / "solutions/wrong_answer/floats.py");
  Browser browser;
};

TEST_F(CourseJourney, ATeachersTerm) {
  user("Zoé <b>Dupont");
  browser.emulate("setTimezoneOverride", {{"timezoneId", "America/New_York"}});
  prepare("/cs", {{"time_zone", "America/New_York"}});
  log_in("tess");
  browser.follow("nav a[href='/courses']");
  EXPECT_THAT(browser.text_of("main"), Not(HasSubstr("art")));
  browser.inspect("courses");
  browser.follow("main a[href='/courses/cs']");

  browser.follow(".tabs a[href$=people]");
  browser.type("#add-member [name=user]", "nobody");
  browser.follow("#add-member button");
  browser.await("nobody");
  browser.inspect("course-people-refused");
  browser.set_value("#add-member [name=user]", "Zoé <b>Dupont");
  browser.follow("#add-member button");
  browser.await("2 students");
  browser.inspect("course-people");

  browser.follow("a.course");
  browser.follow("#new-assignment");
  browser.type("[name=name]", "week 2");
  browser.type("[name=title]", "Chess pieces");
  browser.click("[name='problem:pooks']");
  browser.click("[name='problem:sum']");
  browser.set_value("[name=due]", "2020-07-01T23:59");
  browser.type("[name=late_penalty]", "10");
  browser.follow("#assignment .primary");
  browser.await("with no spaces");
  browser.inspect("assignment-form");
  browser.set_value("[name=name]", "week2");
  browser.follow("#assignment .primary");
  browser.await("Chess pieces");
  const nlohmann::json made = root.get("/api/v1/courses/cs/assignments/week2").json();
  EXPECT_EQ(made["due"], "2020-07-02T03:59:00Z");
  EXPECT_EQ(made["problems"].size(), 2);
  browser.follow("#settings");
  browser.follow("#assignment .primary");
  EXPECT_EQ(root.get("/api/v1/courses/cs/assignments/week2").json(), made);

  prepare("/cs/assignments/one", {{"title", "Sums"}, {"due", "2020-07-01T12:00Z"}});
  graded(root, hand_in("ada", partly_right));
  browser.follow("a.course");
  browser.inspect("course");
  browser.follow("main a[href$='/one']");
  browser.follow(".grades .person a[href*=students]");
  EXPECT_EQ(browser.text_of("#total"), "0");
  browser.set_value("#extend [name=due]", "2199-01-01T12:00");
  browser.follow("#extend button");
  EXPECT_EQ(browser.text_of("#total"), "3");

  browser.follow("a[href='/submissions/1']");
  browser.type("#comment textarea", "A float holds <16 digits.");
  browser.type("#comment [name=line]", "99");
  browser.follow("#comment button");
  browser.await("there is no line 99");
  browser.inspect("comment-refused");
  browser.set_value("#comment [name=line]", "2");
  browser.follow("#comment button");
  browser.await("A float holds <16 digits.");
  browser.inspect("report-marked");
  browser.follow("#student");
  browser.type("[name=points]", "7.5");
  browser.type("[name=reason]", "One slip");
  browser.follow("#problem-sum button");
  EXPECT_EQ(browser.text_of("#total"), "7.5");
  browser.inspect("assignment-student");

  browser.follow("main a[href$='/one']");
  EXPECT_THAT(tokens["ada"].get("/submissions/1").body, Not(HasSubstr("One slip")));
  browser.follow("#release");
  EXPECT_THAT(tokens["ada"].get("/submissions/1").body, HasSubstr("One slip"));
  browser.inspect("assignment");

  browser.follow(".tabs a[href$=grades]");
  browser.await("Zoé <b>Dupont");
  browser.inspect("course-grades");
  EXPECT_THAT(fetched("/courses/cs/grades.csv"), HasSubstr("ada,ada,,,7.5,0,7.5"));

  browser.follow("a.course");
  browser.click("details:has(#copy) summary");
  browser.type("#copy [name=course]", "cs-spring");
  browser.type("#copy [name=shift]", "26w");
  browser.follow("#copy button");
  browser.await("cs-spring has the staff and assignments of cs");
  browser.await("Chess pieces");
}

TEST_F(CourseJourney, AStudentsWeek) {
  const auto in = [](Duration span) {
    return format_timestamp(system_clock().now() +
                            std::chrono::duration_cast<Timestamp::duration>(span));
  };
  root.post("/admin/problems/sum/settings", {{"hidden", "true"}});
  prepare("/cs/assignments/one", {{"title", "Sums"},
                                  {"due", in(-30h)},
                                  {"late_penalty", 10},
                                  {"tries", 2},
                                  {"languages", {"python3"}}});
  prepare("/cs/assignments", {{"name", "two"}, {"problems", {"pooks"}}, {"due", in(72h)}});
  prepare("/cs/assignments", {{"name", "exam"}, {"problems", {"pooks"}}, {"opens", in(96h)}});
  log_in("ada");
  EXPECT_THAT(browser.text_of("main"), Not(HasSubstr("exam")));

  browser.follow(".piece a[href^='/problems/sum']");
  EXPECT_THAT(browser.text_of("#destination"), HasSubstr("This counts for Sums"));
  browser.inspect("problem-assigned");
  browser.type("[name=file]", problem / "solutions/wrong_answer/floats.py");
  browser.follow("#send");
  browser.await("Wrong answer");
  browser.follow(".heading > a");
  browser.write_code(right_sum);
  browser.follow("#send");
  browser.await("Accepted");
  browser.inspect("report-late");

  browser.follow(".heading > a");
  browser.write_code("print('a third')");
  browser.click("#send");
  browser.await("none is left");
  EXPECT_EQ(browser.evaluate("document.querySelector('textarea').value"), "print('a third')");
  browser.inspect("problem-no-try-left");

  browser.follow("nav a[href='/']");
  browser.await("Scored 100 of 100, less 20% for 2 days late.");
  browser.await("8 / 10");
  browser.inspect("home-student");

  root.post_json("/api/v1/submissions/2/comments", {{"text", "Tidy."}, {"line", 2}});
  prepare("/cs/assignments/one/points",
          {{"user", "ada"}, {"problem", "sum"}, {"points", 10}, {"reason", "Ill on Monday"}});
  browser.follow("a.course");
  EXPECT_EQ(browser.text_of("#total"), "8");
  prepare("/cs/assignments/one/release", nlohmann::json::object());
  browser.follow("a.course");
  EXPECT_EQ(browser.text_of("#total"), "10");
  browser.await("Ill on Monday");
  browser.inspect("course-student");
  browser.follow(".piece a[href='/submissions/2']");
  browser.await("Tidy.");
}

}  // namespace
}  // namespace grader::testing
