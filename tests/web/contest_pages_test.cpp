// A contest's pages follow it without a reload.

#include <algorithm>
#include <regex>

#include "base/text.hpp"
#include "browser.hpp"
#include "contest_site.hpp"

namespace grader::testing {
namespace {

int unread_in(const Client& reader) {
  const nlohmann::json items = reader.get("/api/v1/contests/cup/clarifications").json()["items"];
  return static_cast<int>(
      std::ranges::count_if(items, [](auto& one) { return one.value("unread", false); }));
}

TEST(ContestNews, StaysInViewUntilItIsRead) {
  ContestSite site(0);
  const nlohmann::json id = site.tokens["bob"]
                                .post_json("/api/v1/contests/cup/clarifications",
                                           {{"text", "May b be <0>?"}, {"problem", "A"}})
                                .json()["id"];
  Browser browser;
  browser.open_as("ada", site.stranger.url + "/problems/sum");
  browser.write_code("print(1)");
  site.prepare("/cup/answer", {{"id", id}, {"answer", "It may."}});
  site.prepare("/cup/announce", {{"text", "Lunch is here."}});
  browser.await("2 unread messages");
  browser.await("Clarifications (2)");
  EXPECT_THAT(browser.text_of("#news"), HasSubstr("Question on A: May b be <0>?\nAnswer: It may."));
  browser.inspect("contest-news");
  EXPECT_EQ(browser.evaluate("(document.querySelector('main').appendChild(document.createElement('"
                             "p')).style.height = '300vh', "
                             "scrollTo(0, 900), document.elementFromPoint(innerWidth / 2, "
                             "30).closest('#news') !== null)"),
            true);

  browser.click("#news li button");
  browser.await("Clarifications (1)");
  EXPECT_THAT(browser.text_of("#news"), Not(HasSubstr("Lunch")));
  EXPECT_THAT(browser.text_of(".CodeMirror"), HasSubstr("print(1)"));
  browser.follow(".tabs a[href$=scoreboard]");
  browser.await("It may.");
  EXPECT_EQ(unread_in(site.tokens["bob"]), 2);
  EXPECT_EQ(unread_in(site.tokens["cy"]), 1);
  EXPECT_EQ(unread_in(site.tokens["june"]), 0);
}

TEST(ContestNews, ACorrectionIsUnreadEvenIfAnOldPageMarksIt) {
  ContestSite site(0);
  const Client& cy = site.tokens["cy"];
  site.prepare("/cup/announce", {{"text", "Use 1."}});
  const std::string page = cy.get("/contests/cup").body;
  const std::size_t key = page.find("1@");
  const auto mark = [&](const std::string& ids) {
    cy.post("/contests/cup/clarifications/read", {{"ids", ids}});
    return unread_in(cy);
  };
  const std::string old = page.substr(key, page.find('"', key) - key);
  EXPECT_EQ(mark(old), 0);
  site.prepare("/cup/answer", {{"id", 1}, {"answer", "Use 2."}});
  EXPECT_EQ(mark(old), 1);
  EXPECT_EQ(mark("1"), 0);
}

TEST(ContestNews, ReachesAVirtualTeam) {
  ContestSite site(0);
  site.prepare("/cup/announce", {{"text", "The sample is mended."}});
  site.prepare("/cup", {{"duration", "1h"}});
  site.prepare("/cup/teams", {{"users", {"eve"}}});
  Browser browser;
  browser.open_as("eve", site.stranger.url + "/contests/cup");
  browser.answer("#virtual button", true);
  browser.await("Ends in");
  site.prepare("/cup/announce", {{"text", "Good luck."}});
  browser.await("2 unread messages");
  EXPECT_THAT(browser.text_of("#news"), HasSubstr("The sample is mended."));
  browser.click("#read-all");
  browser.click("#news:not(:has(form)) ~ #overview h2");
  EXPECT_EQ(unread_in(site.tokens["eve"]), 0);
}

TEST(ContestPages, EachFollowsAVerdictAndARejudge) {
  const ContestSite site;
  const std::string settings = read_file(site.problem / "problem.yaml");
  const auto rejudge_to = [&](int checker_status) {
    write_file(site.problem / "checker.py", fmt::format("raise SystemExit({})\n", checker_status));
    write_file(site.problem / "problem.yaml",
               std::regex_replace(settings, std::regex("\nchecker: \\w+"),
                                  "\nchecker: {source: checker.py}"));
    site.prepare("/cup/rejudge", nlohmann::json::object());
    ASSERT_TRUE(eventually(
        [&] { return site.root.get("/api/v1/contests/cup/rejudge").json()["waiting"] == 0; }));
    site.prepare("/cup/rejudge/apply", nlohmann::json::object());
  };
  Browser browser;
  browser.open_as("ada", site.stranger.url + "/contests/cup");
  site.send_at("ada", 70, ContestSite::right);
  EXPECT_EQ(browser.text_of("#overview .verdict.ac"), "AC");
  bool accepted = true;
  for (const auto& [path, part] : {std::pair{"/contests/cup", "#overview"},
                                   {"/submissions?to=cup", "#live"},
                                   {"/submissions/1", "#live"},
                                   {"/problems/sum", "#recent"}}) {
    browser.open(site.stranger.url + path);
    accepted = !accepted;
    rejudge_to(accepted ? 42 : 43);
    EXPECT_NE(
        browser.text_of(fmt::format("{} :is(.verdict, .hero).{}", part, accepted ? "ac" : "wa")),
        "")
        << path;
  }
}

TEST(ContestPages, AProblemIsChangedAndRestoredWhileTheContestRuns) {
  const ContestSite site;
  const Client& june = site.tokens.at("june");
  const std::string api = "/api/v1/contests/cup";
  const std::string settings = read_file(site.problem / "problem.yaml");
  const std::string strict = replaced(settings, "checker: text", "checker: {source: checker.py}");
  write_file(site.problem / "checker.py", "raise SystemExit(43)\n");
  graded(site.root, site.send_at("ada", 10, ContestSite::right));
  const auto change_to = [&](const std::string& yaml) {
    write_file(site.problem / "problem.yaml", yaml);
    ASSERT_TRUE(eventually(
        [&] { return june.get("/api/v1/submissions/1").json()["stale"] == (yaml == strict); }));
  };
  const auto preview = [&] {
    site.prepare("/cup/rejudge", nlohmann::json::object());
    ASSERT_TRUE(eventually([&] { return june.get(api + "/rejudge").json()["waiting"] == 0; }));
  };
  const auto news = [&] { return site.tokens.at("bob").get("/contests/cup").body; };
  const std::string warning = "Problem A has changed: 1 result came";
  EXPECT_THAT(june.get("/contests/cup/jury").body, Not(HasSubstr(warning)));
  change_to(strict);
  EXPECT_THAT(june.get("/contests/cup/jury").body, HasSubstr(warning));
  preview();

  change_to(settings);
  EXPECT_THAT(june.get("/contests/cup/rejudge").body, Not(HasSubstr(R"(id="apply")")));
  EXPECT_THAT(june.post(api + "/rejudge/apply").body, HasSubstr("sum has changed since"));
  preview();
  site.prepare("/cup/rejudge/apply", nlohmann::json::object());
  EXPECT_EQ(june.get("/api/v1/submissions/1").json()["verdict"], "AC");
  EXPECT_THAT(news(), Not(HasSubstr("was rejudged")));

  change_to(strict);
  preview();
  site.prepare("/cup/rejudge/apply", nlohmann::json::object());
  EXPECT_THAT(news(), HasSubstr("This problem was rejudged"));
  EXPECT_THAT(june.get("/contests/cup/jury").body, Not(HasSubstr(warning)));
}

TEST(ContestPages, AProblemStopsSayingThatItCountsAtTheEnd) {
  const ContestSite site(0);
  Browser browser;
  browser.open_as("ada", site.stranger.url + "/problems/sum");
  browser.await("This counts for problem A");
  site.prepare("/cup/extend", {{"by", "-30m"}});
  browser.await("The time is up");
  EXPECT_THAT(browser.text_of("main"), Not(HasSubstr("This counts")));
}

TEST(ContestPages, UnderIoiRulesATeamSeesItsBestOnEachGroupDespiteTheFreeze) {
  const ContestSite site;
  site.prepare("/cup", {{"rules", "ioi"}});
  const std::string sum = "a, b = map(int, input().split())\nprint(a + b if {} else -1)";
  Browser browser;
  browser.open_as("ada", site.stranger.url + "/contests/cup");
  graded(site.root, site.send_at("ada", 70, replaced(sum, "{}", "a <= 1000")));
  browser.await("small: 30 / 30 large: 0 / 70 Sum: 30 / 100");
  browser.inspect("contest-groups");
  browser.follow(".problems a");
  graded(site.root, site.send_at("bob", 71, replaced(sum, "{}", "a > 0")));
  browser.await("small: 30 / 30 large: 70 / 70 Sum: 100 / 100");
  EXPECT_EQ(browser.text_of("#total"), "Score 100 / 100");
  browser.open(site.stranger.url + "/submissions/2");
  EXPECT_THAT(browser.text_of("#best-groups"), HasSubstr("Sum: 100 / 100"));
  browser.inspect("contest-groups-report");
  EXPECT_EQ(site.tokens.at("bob").get("/api/v1/contests/cup").json()["best"]["A"]["score"], 100);
  EXPECT_EQ(site.tokens.at("cy").get("/api/v1/contests/cup").json()["best"]["A"]["score"], 0);
}

TEST(ContestPages, TheRevealsThawAsksWhileTheContestRuns) {
  const ContestSite site(0);
  const auto is_frozen = [&] { return site.root.get("/api/v1/contests/cup").json()["frozen"]; };
  Browser browser;
  browser.open_as("june", site.stranger.url + "/contests/cup/reveal");
  browser.click("#next");
  browser.click("#next");
  browser.follow("#thaw button");
  browser.await("cup is not over.");
  EXPECT_EQ(is_frozen(), true);
  browser.follow("#confirm");
  EXPECT_EQ(is_frozen(), false);
}

TEST(ContestPages, AJurorsTypingOutlastsAnAnswerToAnotherQuestion) {
  const ContestSite site(0);
  for (const char* question : {"First?", "Second?"})
    site.tokens.at("cy").post_json("/api/v1/contests/cup/clarifications", {{"text", question}});
  Browser browser;
  browser.open_as("june", site.stranger.url + "/contests/cup/clarifications");
  browser.type("#text", "Half an announcement");
  browser.type("#answer-2", "Half an answer");
  site.prepare("/cup/answer", {{"id", 1}, {"answer", "Theirs"}});
  browser.await("Jury (1)");
  EXPECT_EQ(browser.value_of("#text"), "Half an announcement");
  EXPECT_EQ(browser.evaluate("document.activeElement.value"), "Half an answer");
}

}  // namespace
}  // namespace grader::testing
