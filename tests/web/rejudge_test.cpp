#include <csignal>

#include "base/text.hpp"
#include "browser.hpp"
#include "course_site.hpp"

namespace grader::testing {
namespace {

using nlohmann::json;

const std::string assignment_page = "/courses/cs/assignments/one";
const std::string fall = "ada in cs/one: from 10 points to 0";

/// Ada's submission 1 to cs/one is right, and has earned 10 points.
class Rejudging : public ::testing::Test, public CourseSite {
 protected:
  Rejudging() { graded(root, hand_in("ada", right)); }

  void set_checker(const std::string& source) const {
    write_file(problem / "checker.py", source);
    write_file(problem / "problem.yaml",
               replaced(settings, "checker: text", "checker: {source: checker.py}"));
  }

  /// From now on, no answer is right.
  void reject_all() const { set_checker("raise SystemExit(43)\n"); }

  json report(int id = 1) const {
    return root.get(fmt::format("/api/v1/submissions/{}", id)).json();
  }

  /// Presses a Rejudge button, and returns the address that it leads to.
  static std::string press(const Client& client, const std::string& page) {
    return client.post(page + "/rejudge").headers.at("location");
  }

  /// The page, once it no longer shows progress.
  static std::string settled(const Client& client, const std::string& url) {
    std::string page;
    EXPECT_TRUE(eventually([&] {
      page = client.get(url).body;
      return page.find("data-poll") == std::string::npos;
    }));
    return page;
  }

  static Fields agreement(const std::string& page) {
    const std::string before = R"(name="agreed" value=")";
    const std::size_t start = page.find(before) + before.size();
    return {{"agreed", page.substr(start, page.find('"', start) - start)}};
  }

  const std::string right = read_file(problem / "solutions/accepted/sum.py");
  const std::string settings = read_file(problem / "problem.yaml");
  const Client tess = tokens.at("tess");
};

TEST_F(Rejudging, ATeacherSeesWhoWouldFallFindsItAgainAndAppliesIt) {
  reject_all();
  Browser browser;
  browser.open(stranger.url + assignment_page);
  browser.log_in("tess", test_password);
  browser.follow("#rejudge");
  browser.await(fall);
  browser.inspect("rejudge-falls");
  EXPECT_EQ(report()["verdict"], "AC");
  EXPECT_EQ(report()["stale"], true);

  browser.follow("#back");
  browser.await("waits to be applied or discarded");
  browser.inspect("rejudge-waits");
  browser.follow(".open-rejudge a");
  browser.follow("#apply");
  browser.await("It is applied");
  const json after = report();
  EXPECT_EQ(after["verdict"], "WA");
  EXPECT_EQ(after["stale"], false);
  EXPECT_EQ(after["history"].size(), 1);
  EXPECT_THAT(tess.get(assignment_page).body, Not(HasSubstr("open-rejudge")));
}

TEST_F(Rejudging, IfNobodyFallsItAppliesItselfWithNoPageOpen) {
  press(tess, "/submissions/1");
  EXPECT_TRUE(eventually([&] { return report()["history"].size() == 1; }));
  EXPECT_THAT(tess.get("/rejudges/1").body, HasSubstr("It is applied"));
}

TEST_F(Rejudging, OnlyTheCoursesTeachersSeeItAndADiscardedOneCannotBeApplied) {
  reject_all();
  const std::string url = press(tess, assignment_page);
  const Fields agreed = agreement(settled(tess, url));
  for (const char* name : {"ada", "tom", "olga"}) {
    const Client& other = tokens.at(name);
    EXPECT_EQ(other.get(url).status, 404) << name;
    EXPECT_EQ(other.post(url + "/apply", agreed).status, 404) << name;
    EXPECT_EQ(other.post(url + "/discard").status, 404) << name;
    EXPECT_THAT(other.get(assignment_page).body, Not(HasSubstr(url))) << name;
  }
  EXPECT_THAT(tess.post(url + "/apply").body, HasSubstr(fall));
  EXPECT_EQ(tess.post(url + "/discard").status, 303);
  EXPECT_EQ(tess.post(url + "/apply", agreed).status, 422);
  EXPECT_EQ(report()["verdict"], "AC");
  EXPECT_EQ(report()["history"].size(), 0);
}

TEST_F(Rejudging, ResultsFromAProblemThatWasRestoredSinceCannotBeApplied) {
  reject_all();
  const std::string url = press(tess, assignment_page);
  const Fields agreed = agreement(settled(tess, url));
  write_file(problem / "problem.yaml", settings);
  ASSERT_TRUE(eventually([&] { return report()["stale"] == false; }));
  EXPECT_THAT(tess.get(url).body, HasSubstr("has changed since these results were worked out"));
  EXPECT_EQ(tess.post(url + "/apply", agreed).status, 422);
  EXPECT_EQ(report()["verdict"], "AC");
}

TEST_F(Rejudging, AProblemsPreviewCoversPracticeAndOutlivesAKill) {
  graded(root, post_source(tokens.at("eve"), "sum", right));
  reject_all();
  const std::string url = press(root, "/admin/problems/sum");
  daemon->signal(SIGKILL);
  daemon->wait();
  const Process again = grader.start({"serve", "--listen", stranger.url.substr(7)});
  ASSERT_TRUE(eventually([&] { return again.err().find(" grading ") != std::string::npos; }));
  const std::string page = settled(root, url);
  EXPECT_THAT(page, HasSubstr("from 10 points to 0"));
  EXPECT_THAT(page, HasSubstr("eve in practice on sum"));
  EXPECT_THAT(root.get("/admin/activity").body, HasSubstr(url));
  EXPECT_EQ(tess.get(url).status, 404);

  // The grades of a course that has been archived meanwhile are final.
  prepare("/cs/archive", json::object());
  const Finished applied = grader.run({"rejudge", "--apply", "1"});
  EXPECT_THAT(applied.out, HasSubstr("1 changed."));
  EXPECT_EQ(report(1)["verdict"], "AC");
  EXPECT_EQ(report(2)["verdict"], "WA");
}

TEST_F(Rejudging, TheApiTakesEffectByItselfAndAnOlderPreviewCannotFollowIt) {
  reject_all();
  const std::string url = press(tess, assignment_page);
  const Fields agreed = agreement(settled(tess, url));
  EXPECT_EQ(tess.post_json("/api/v1" + assignment_page + "/rejudge", json::object()).json(),
            json({{"queued", {1}}}));
  EXPECT_TRUE(eventually([&] { return report()["verdict"] == "WA"; }));
  EXPECT_THAT(tess.get(url).body, HasSubstr("A later rejudge has taken its place."));
  EXPECT_EQ(tess.post(url + "/apply", agreed).status, 422);
  EXPECT_EQ(report()["history"].size(), 1);
}

TEST_F(Rejudging, TheCommandListsTheFallsAndADryRunChangesNothing) {
  reject_all();
  const std::string url = press(tess, assignment_page);
  settled(tess, url);
  const Finished dry = grader.run({"rejudge", "--dry-run", "--json"});
  EXPECT_THAT(dry.err, HasSubstr(fall));
  EXPECT_EQ(dry.json()["falls"][0]["who"], "ada");
  EXPECT_EQ(report()["verdict"], "AC");
  EXPECT_THAT(tess.get(url).body, HasSubstr("from 10 points to 0"));

  const Finished real = grader.run({"rejudge", "--json"});
  EXPECT_THAT(real.err, HasSubstr(fall));
  EXPECT_EQ(real.json()["previous"]["verdict"], "AC");
  EXPECT_EQ(real.json()["verdict"], "WA");
}

TEST_F(Rejudging, ATerminalAsksFirst) {
  reject_all();
  const auto answer = [&](const std::string& typed) {
    Arguments command{"/usr/bin/python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])"};
    for (const std::string& word : grader.command({"rejudge"})) command.push_back(word);
    return run(command, {.folder = grader.folder(), .input = typed + '\n'}).out;
  };
  EXPECT_THAT(answer("no"), HasSubstr("`grader rejudge --apply 1` or `--discard 1`"));
  EXPECT_EQ(grader.run({"rejudge", "--discard", "1"}).status, 0);
  EXPECT_EQ(report()["verdict"], "AC");
  EXPECT_THAT(answer("yes"), HasSubstr(fall));
  EXPECT_EQ(report()["verdict"], "WA");
}

TEST_F(Rejudging, AJudgeErrorLeavesTheGoodResultAndSaysWhy) {
  set_checker("raise SystemExit(99)\n");
  const Finished finished = grader.run({"rejudge", "--json"});
  EXPECT_EQ(finished.status, 3);
  EXPECT_THAT(finished.err, HasSubstr("submission 1 keeps its result"));
  EXPECT_EQ(finished.json()["changed"], false);
  EXPECT_THAT(settled(tess, press(tess, assignment_page)), HasSubstr("The judge failed on 1"));
  EXPECT_EQ(report()["verdict"], "AC");
  EXPECT_EQ(report()["stale"], true);
}

}  // namespace
}  // namespace grader::testing
