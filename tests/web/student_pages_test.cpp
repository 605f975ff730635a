#include "base/text.hpp"
#include "base/time.hpp"
#include "browser.hpp"
#include "course_site.hpp"
#include "web/pages/views.hpp"

namespace grader::testing {
namespace {

TEST(StudentPages, EachPieceOfWorkIsListedOnceAndLeadsToWhatIsDue) {
  CourseSite site;
  site.prepare("/cs/assignments/one", {{"due", "2001-01-01T00:00Z"}, {"late_penalty", 0}});
  site.prepare("/cs/assignments",
               {{"name", "two"}, {"problems", {"sum=10"}}, {"due", "2199-01-01T00:00Z"}});
  const Client ada = site.session("ada");
  const std::string home = ada.get("/").body;
  EXPECT_THAT(home, Not(HasSubstr(R"(href="/problems/sum")")));
  EXPECT_THAT(home, HasSubstr("0 of 3 solved"));
  EXPECT_LT(home.find("/problems/sum?to="), home.find("Other problems, for practice"));
  EXPECT_THAT(ada.get("/problems/sum").body, HasSubstr(R"(name="to" value="cs/two")"));
}

TEST(StudentPages, TheGradebookTellsAMarkOfZeroFromNoWork) {
  CourseSite site;
  site.prepare("/cs/assignments/one", {{"rubric", {"Style=5"}}});
  const Client tess = site.session("tess");
  EXPECT_THAT(tess.get("/courses/cs/grades").body, HasSubstr(">–</a>"));
  site.prepare("/cs/assignments/one/mark", {{"user", "ada"}, {"item", "Style"}, {"points", 0}});
  const std::string grades = tess.get("/courses/cs/grades").body;
  EXPECT_THAT(grades, HasSubstr(">0</a>"));
  EXPECT_THAT(grades, Not(HasSubstr(">–</a>")));
}

TEST(StudentPages, AListShowsNoScoreForTheJudgesOwnFault) {
  Report report;
  report.grading.emplace().verdict = Verdict::wrong_answer;
  EXPECT_EQ(web::submission_row_view(report)["score"], "0");
  report.grading.emplace().verdict = Verdict::judge_error;
  EXPECT_EQ(web::submission_row_view(report)["score"], "");
}

TEST(StudentPages, ABeginnerOnAPhoneIsAskedForTheLanguageAndTakenToTheFault) {
  TestSite site(1, "diagnosis_time: 20 s\nsearch_time: 0 s\n");
  site.new_problem("sum");
  const Client ada = site.user("ada");
  Browser browser;
  const std::string editor = "document.querySelector('.CodeMirror').CodeMirror";
  browser.open_as("ada", site.stranger.url + "/problems/sum");
  browser.write_code("print('Sum:', sum(map(int, input().split())))");
  browser.click("#send");
  browser.await("Choose the language of your code");
  browser.inspect("language-asked");
  browser.click("option[value=c]");
  browser.click("#try");
  browser.await("This looks like Python");
  browser.click("option[value=python3]");
  browser.click("#try");
  browser.await("Right, but with a prompt before it.");
  EXPECT_EQ(browser.text_of(".difference mark.wa"), "Sum:");
  const std::string trial = browser.text_of("#result");
  EXPECT_EQ(trial.find("expected"), trial.rfind("expected"));
  browser.inspect("trial-difference");

  browser.evaluate(editor + ".setValue('        ')");
  browser.evaluate(editor + ".focus()");
  browser.evaluate(editor + ".setCursor(0, 8)");
  browser.type(".CodeMirror-code", "\uE003");
  EXPECT_EQ(browser.evaluate(editor + ".getValue()"), "    ");

  // It fails only where the numbers are large, which is on a hidden test.
  const std::string start =
      "a, b = map(int, input().split())\nassert abs(a) < 10**6, a\nprint(a + b)  # ";
  browser.evaluate(fmt::format("{}.setValue({})", editor, nlohmann::json(start).dump()));
  browser.evaluate(editor + ".execCommand('goDocEnd')");
  browser.compose_and_tap("done", "#send");
  browser.await("the program fails an assertion (on a hidden test)");
  EXPECT_EQ(ada.get("/api/v1/submissions/1/source").body, start + "done");
  browser.inspect("hidden-failure");

  browser.follow("#edit");
  browser.text_of(".marked-line");
  EXPECT_EQ(browser.evaluate(editor + ".getCursor().line"), 1);
  browser.open(site.stranger.url + "/problems/pooks");
  EXPECT_EQ(browser.evaluate("document.forms.submit.language.value"), "python3");
}

TEST(StudentPages, StaffGetTheRepairAndTheGroupsButAStudentOnlyTheLine) {
  TestSite site(1, "diagnosis_time: 60 s\nsearch_time: 0 s\n");
  site.new_problem("sum");
  const Client root = site.user("root", true);
  for (const char* name : {"ada", "bob"}) {
    const Client student = site.user(name);
    const auto report = graded(
        student, post_source(student, "sum", "a, b = map(int, input().split())\nprint(a - b)\n"));
    EXPECT_EQ(report["diagnosis"].at(0)["line"], 2);
    EXPECT_THAT(report["diagnosis"].dump(), Not(HasSubstr("a + b")));
  }
  EXPECT_THAT(site.session("ada").get("/submissions/1").body, Not(HasSubstr("print(a + b)")));
  const auto group = root.get("/api/v1/failures?problem=sum").json()["items"].at(0);
  EXPECT_EQ(group["title"], "2 students have a wrong operator on one line");
  EXPECT_EQ(group["causes"].at(1)["change"], "print(a + b)");

  Browser browser;
  browser.open_as("root", site.stranger.url + "/submissions/1");
  EXPECT_EQ(browser.text_of(".repair"), "print(a + b)");
  browser.inspect("report-repair");
  browser.open(site.stranger.url + "/failures?problem=sum");
  browser.await("passes as print(a + b)");
  browser.inspect("failures-repair");
}

TEST(MutantsPage, ShowsASetterAChangeThatTheTestsLetThrough) {
  TestSite site(1);
  site.user("root", true);
  site.grader.write("sign/solution.py", "n = int(input())\nprint('big' if n > 10 else 'small')\n");
  for (const auto& [name, answer] : {std::pair("1", "small"), {"50", "big"}}) {
    site.grader.write(fmt::format("sign/{}.in", name), name);
    site.grader.write(fmt::format("sign/{}.out", name), answer);
  }
  ASSERT_EQ(site.grader.run({"import", "sign"}).status, 0);
  Browser browser;
  browser.open_as("root", site.stranger.url + "/admin/problems/sign/change");
  browser.follow("#mutants");
  browser.double_click("#find");
  browser.await("passes every test");
  EXPECT_THAT(browser.text_of(".mutant"), HasSubstr("solution.py, line 2"));
  browser.inspect("mutants");
}

}  // namespace
}  // namespace grader::testing
