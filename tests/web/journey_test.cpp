#include "base/file_lock.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "browser.hpp"
#include "store/class_accounts.hpp"
#include "test_site.hpp"

namespace grader::testing {
namespace {

const std::string tab_key = "\uE004";
const std::string enter_key = "\uE007";

TEST(Journey, AStudentReadsTriesFailsLearnsWhyAndSolves) {
  TestSite site(1);
  site.grader.warm_up("knights-domination");
  site.user("Ada Lovelace");
  Browser browser;
  browser.open(site.stranger.url);
  browser.type(":focus", "Ada Lovelace" + tab_key + "not her password" + enter_key);
  browser.await("The name or the password is wrong.");
  browser.inspect("login");
  browser.type("[name=password]", test_password);
  browser.follow("button.primary");

  browser.follow("a[href='/problems/knights-domination']");
  EXPECT_GT(browser.evaluate("document.querySelectorAll('.statement .katex').length"), 0);
  browser.click(".copyable button");
  browser.await("Copied");
  browser.inspect("problem");

  browser.type("[name=file]",
               source_path("reference/knights-domination/wrong_answer/one_row_in_five.c"));
  browser.click("#try");
  browser.await("It passes 1 of 1 sample.");
  browser.inspect("trial");

  // The file's text is in the form now.
  browser.follow("#send");
  browser.await("Smallest failing input");
  EXPECT_EQ(browser.text_of(".message"), "33 knights, but the limit for N = 11 is 30");
  EXPECT_EQ(browser.text_of(".score"), "10 / 100");
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('.picture > .board .piece').length"), 33);
  browser.inspect("report-wrong");

  browser.follow(".heading > a");
  browser.type("[name=file]", source_path("reference/knights-domination/accepted/rows.cpp"));
  browser.follow("#send");
  browser.await("under the limit of 17");
  browser.inspect("report-accepted");

  browser.follow("nav a[href='/submissions']");
  browser.inspect("submissions");
  browser.click("option[value=WA]");
  browser.follow("form[method=get] button");
  EXPECT_EQ(
      browser.evaluate("[...document.querySelectorAll('tbody th')].map(id => id.innerText).join()"),
      "#1");

  browser.follow("nav a[href='/scoreboard']");
  EXPECT_EQ(browser.text_of(".own"), "1 Ada Lovelace 10 10");
  browser.follow("nav a[href='/']");
  browser.await("1 of 3 solved");
  browser.inspect("problems");

  browser.follow(".me");
  browser.follow("[action='/account/token'] button");
  const Client script = site.stranger.with("Authorization: Bearer " + browser.text_of("#token"));
  EXPECT_EQ(script.get("/api/v1/submissions").json()["items"].size(), 2);
  browser.inspect("account");
  browser.follow("[action='/logout'] button");
  EXPECT_EQ(browser.text_of("h1"), "Log in");
}

TEST(Journey, TheReportFillsInWithoutAReload) {
  TestSite site(1);
  site.new_problem("sum");
  const Client ada = site.user("ada");
  Browser browser;
  const std::string sleeps = "import time\ntime.sleep(0.2)\nprint(sum(map(int, input().split())))";
  const fs::path tests = site.grader.data() / "tests" / "sum";
  fs::create_directories(tests);
  std::optional<FileLock> pause = FileLock::take(tests);
  post_source(ada, "sum", sleeps);
  browser.open(site.stranger.url + "/submissions/1");
  browser.type(":focus", "ada" + tab_key + test_password + enter_key);
  browser.await("Being graded");
  browser.inspect("report-waiting");
  browser.evaluate(
      "new MutationObserver(() => window.steps = (window.steps ?? '') + stage.innerText)"
      ".observe(stage, {childList: true})");
  pause.reset();
  browser.await("Accepted");
  EXPECT_THAT(browser.evaluate("window.steps").get<std::string>(), HasSubstr("Testing: 1 of"));
  EXPECT_EQ(browser.evaluate("document.querySelector('#progress')"), nullptr);
}

TEST(Journey, AStudentNeedsNoScripts) {
  TestSite site(1, "server: {registration: true}");
  site.new_problem("sum");
  Browser browser(false);
  browser.open(site.stranger.url + "/register");
  browser.inspect("register");
  browser.type("[name=name]",
               "ada" + tab_key + test_password + tab_key + test_password + enter_key);
  browser.click("a[href='/problems/sum']");
  browser.type("#source", "print(sum(map(int, input().split())))");
  EXPECT_EQ(browser.evaluate("document.querySelector('.copyable button')"), nullptr);
  browser.click("option[value=python3]");
  browser.click("#send");
  browser.await("Accepted");
}

class AdminJourney : public ::testing::Test {
 protected:
  void make_first_admin() {
    browser.open(site.setup_url);
    browser.inspect("setup");
    browser.type(":focus", "coach" + tab_key + test_password + tab_key + test_password + enter_key);
    browser.await("1 account");
  }

  /// Returns the first student, logged in with the password on the sheet.
  Client add_class() {
    browser.type("[name=list]",
                 site.grader.write("class.csv", "Name;Year\r\nZoë Müller;9\r\nLi Ming;9\r\n"));
    browser.follow("#add-class");
    browser.inspect("admin-class-preview");
    browser.follow("#confirm-list");
    browser.inspect("admin-users");
    const std::string password = browser.text_of("#passwords code");
    EXPECT_THAT(browser.evaluate("atob(document.querySelector('[download]').href.split(',')[1])")
                    .get<std::string>(),
                HasSubstr(password));
    const Reply login =
        site.stranger.post("/login", {{"name", "Zoë Müller"}, {"password", password}});
    return site.session_from(login).with("Origin: " + site.stranger.url);
  }

  void go_to(const std::string& path) { browser.follow(".tabs a[href='" + path + "']"); }

  TestSite site{1};
  Browser browser;
};

TEST_F(AdminJourney, SetsUpAClassRejudgesStrikesAndSetsADeadline) {
  const fs::path problem = site.new_problem("sum");
  make_first_admin();
  const Client student = add_class();
  graded(student,
         post_source(student, "sum", read_file(problem / "solutions/wrong_answer/floats.py")));

  go_to("/admin");
  EXPECT_THAT(browser.text_of("#workers"), HasSubstr("local"));
  browser.inspect("admin-queue");

  const std::string settings = read_file(problem / "problem.yaml");
  write_file(problem / "problem.yaml", replaced(replaced(settings, "30", "40"), "70", "60"));
  go_to("/admin/problems");
  const std::string regenerate = "#problem-sum .regenerate";
  EXPECT_THAT(browser.answer(regenerate, false), HasSubstr("Make new tests"));
  browser.answer(regenerate, true);
  browser.await("New tests for sum are being made.");
  browser.await("are now in use");
  go_to("/admin/submissions");
  EXPECT_THAT(browser.text_of("tbody"), HasSubstr("stale"));
  browser.inspect("admin-submissions");
  go_to("/admin/problems");
  browser.click("#problem-sum summary");
  browser.follow("#problem-sum [name=stale][value=true]");
  browser.await("It is applied");
  browser.open(site.stranger.url + "/admin/activity");
  browser.await("1 of the latest 1 rejudged result changed.");
  EXPECT_THAT(browser.evaluate("rejudges.innerText").get<std::string>(), HasSubstr("WA 30\tWA 40"));
  browser.inspect("admin-activity");

  browser.follow("nav a[href='/scoreboard']");
  browser.inspect("scoreboard");
  EXPECT_THAT(
      browser
          .evaluate("fetch(document.querySelector('.heading a').href).then(reply => reply.text())")
          .get<std::string>(),
      HasSubstr("Li Ming"));
  browser.follow("a[href='/submissions/1']");
  browser.follow("[name=struck]");
  browser.follow("#confirm");
  browser.await("Struck");
  EXPECT_THAT(student.get("/scoreboard").body, HasSubstr("Nobody has a score yet."));

  browser.emulate("setTimezoneOverride", {{"timezoneId", "Asia/Kolkata"}});
  browser.open(site.stranger.url + "/admin/problems");
  const std::string deadline = "document.querySelector('#problem-sum [name=deadline]').value";
  browser.click("#problem-sum summary");
  browser.evaluate(deadline + " = '2020-03-01T09:30'");
  browser.follow("#problem-sum .primary");
  EXPECT_EQ(browser.evaluate(deadline), "2020-03-01T09:30");
  EXPECT_EQ(student.get("/api/v1/problems").json()["items"].back()["deadline"],
            "2020-03-01T04:00:00Z");
  browser.inspect("admin-problems");
  go_to("/admin/audit");
  browser.await("struck submission 1");
  browser.inspect("admin-audit");
  browser.open(site.stranger.url + "/problems/nothing");
  browser.inspect("error");
}

TEST_F(AdminJourney, ImportsAPackageAndOpensIt) {
  make_first_admin();
  const Client student = site.user("ada");
  go_to("/admin/problems");
  browser.type("[name=package]", site.grader.write("Broken.zip", "not a zip"));
  browser.follow("#import");
  browser.await("Failed");
  go_to("/admin/problems");
  browser.type("[name=package]", write_package(site.grader));
  browser.follow("#import");
  browser.await("Echo is now the problem echo-test");
  browser.inspect("admin-import");
  EXPECT_EQ(student.get("/problems/echo-test").status, 404);

  go_to("/admin/problems");
  browser.click("#problem-echo-test summary");
  browser.click("#problem-echo-test option[value=false]");
  browser.follow("#problem-echo-test .primary");
  EXPECT_EQ(graded(student, post_source(student, "echo-test", "print(input())"))["verdict"], "AC");
  browser.follow("#problem-echo-test h2 a");
  EXPECT_EQ(browser.evaluate("document.querySelector('.statement img').naturalWidth"), 40);
}

}  // namespace
}  // namespace grader::testing
