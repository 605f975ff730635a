// A teacher's own problems: their page and their versions.

#include "author_site.hpp"
#include "base/file_lock.hpp"
#include "base/text.hpp"
#include "browser.hpp"
#include "store/connection.hpp"

namespace grader::testing::authors {
namespace {

using nlohmann::json;

TEST(ProblemVersions, ATeacherMakesAssignsCorrectsRejudgesAndRestoresInABrowser) {
  AuthorSite site;
  const Client ada = site.user("ada");
  site.root.post_json("/api/v1/courses/cs/members", {{"user", "ada"}});
  Browser browser;
  browser.open_as("tess", site.stranger.url + "/");
  browser.follow("a[href^='/admin/new-problem']");
  browser.type("[name=id]", "twice");
  browser.type("[name=title]", "Twice");
  browser.type("[name=statement]", "Print $2n$.");
  browser.type(
      "[name=pictures]",
      site.grader.write("a square.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" )"
                                        R"(width="40" height="40"><circle r="30"/></svg>)"));
  browser.text_of("#preview img[src^='data:']");
  for (int row = 0; row < 5; ++row) {
    browser.type(fmt::format("[name=input{}]", row), std::to_string(row + 1));
    browser.type(fmt::format("[name=output{}]", row),
                 row == 4 ? "11" : std::to_string(2 * row + 2));
  }
  browser.inspect("problem-new");
  browser.follow("#save");
  browser.follow(".assign");
  browser.follow("#assignment .primary");

  const std::string work = "/api/v1/submissions/1";
  const json handed{
      {"problem", "twice"}, {"filename", "a.py"}, {"source", doubling}, {"to", "cs/twice"}};
  EXPECT_EQ(graded(ada, ada.post_json("/api/v1/submissions", handed))["score"], 75);
  EXPECT_THAT(ada.get("/problems/twice/files/a%20square.svg").body, HasSubstr("<circle"));

  browser.open(site.stranger.url + site.page);
  EXPECT_EQ(browser.evaluate("document.querySelector('#preview img').naturalWidth"), 40);
  browser.set_value(R"([name="output:5"])", "10");
  browser.follow("#save");
  browser.await("1 result in cs/twice came from other tests");
  browser.inspect("problem-changed");
  browser.follow(".stale button");
  browser.await("It is applied");
  EXPECT_EQ(ada.get(work).json()["score"], 100);

  browser.open(site.stranger.url + "/admin/problems/twice/history");
  EXPECT_THAT(browser.text_of("#comparison del"), HasSubstr("11"));
  browser.inspect("problem-history");
  browser.follow("button[name=version][value='1']");
  browser.follow(".stale button");
  browser.await("ada in cs/twice: from 10 points to 7.5");
  EXPECT_EQ(ada.get(work).json()["score"], 100);
  browser.follow("#apply");
  EXPECT_EQ(ada.get(work).json()["score"], 75);
}

TEST(ProblemVersions, AnotherCoursesTeacherReachesNothingByAnyRoute) {
  AuthorSite site;
  site.make({{"statement", "The secret."}});
  site.ended(
      site.send_new({{"problem", "draft"}, {"solution", solution_file("print(0)")["solution"]}}));
  const json job = site.change({{"title", "T"}}).json()["id"];
  site.await_checks();
  const json before = site.versions();
  const Client& olga = site.olga;
  for (const std::string id : {"twice", "draft"}) {
    for (const char* path :
         {"/problems/{}", "/problems/{}/files/statement.md", "/problems/{}/inputs/1",
          "/admin/problems/{}/change", "/admin/problems/{}/history", "/api/v1/problems/{}/export",
          "/api/v1/problems/{}/export?format=folder", "/api/v1/problems/{}/versions",
          "/api/v1/problems/{}/versions/1", "/api/v1/problems/{}/versions/1/files/statement.md",
          "/failures?problem={}", "/admin/problems/{}/mutants", "/api/v1/problems/{}/mutants"}) {
      EXPECT_THAT(olga.get(replaced(path, "{}", id)).status, ::testing::AnyOf(403, 404)) << path;
    }
    for (const char* verb :
         {"/change", "/change/preview", "/change/package", "/change/check", "/history/revert",
          "/mutants", "/rejudge", "/remove", "/share", "/settings"}) {
      EXPECT_EQ(olga.post("/admin/problems/" + id + verb, {{"version", "1"}}).status, 404) << verb;
    }
    for (const char* verb : {"/change", "/check", "/revert", "/rejudge", "/remove", "/open"})
      EXPECT_EQ(olga.post("/api/v1/problems/" + id + verb).status, 404) << verb;
    EXPECT_THAT(olga.send("POST", "/api/v1/imports?replace=true&id=" + id, "zip").status,
                ::testing::AnyOf(404, 422));
    EXPECT_THAT(olga.post_json("/api/v1/new-problem", {{"problem", id}}).body,
                HasSubstr("already"));
    EXPECT_EQ(olga.post_json("/api/v1/courses/art/assignments", {{"name", "a"}, {"problems", {id}}})
                  .status,
              404);
    for (const char* path : {"/", "/admin/problems", "/api/v1/problems", "/new-contest"})
      EXPECT_THAT(olga.get(path).body, Not(::testing::ContainsRegex("\\b" + id + "\\b"))) << path;
  }
  EXPECT_EQ(olga.get("/api/v1/imports/" + job.dump()).status, 404);
  EXPECT_THAT(olga.post_json("/api/v1/new-problem", {{"problem", "x"}, {"course", "cs"}}).body,
              HasSubstr("a course that you teach"));
  EXPECT_EQ(site.user("ada").post_json("/api/v1/new-problem", {{"problem", "x"}}).status, 403);
  EXPECT_EQ(site.versions(), before);
}

TEST(ProblemVersions, ATeacherHoldsAContestWithTheirOwnProblem) {
  AuthorSite site;
  site.make();
  const json cup{{"contest", "cup"},
                 {"problems", {"twice"}},
                 {"start", "2199-01-01T10:00Z"},
                 {"duration", "2h"}};
  EXPECT_EQ(site.olga.post_json("/api/v1/contests", cup).status, 404);
  EXPECT_THAT(site.tess.get("/contests").body, HasSubstr("/new-contest"));
  EXPECT_EQ(site.tess.post_json("/api/v1/contests", cup).status, 200);
  EXPECT_EQ(site.tess.get("/contests/cup/jury").status, 200);
  EXPECT_EQ(site.olga.get("/contests/cup").status, 404);
}

TEST(ProblemVersions, TestsAreCorrectedMovedWeighedShownAndRemoved) {
  AuthorSite site;
  site.make();
  const std::string only_five = "n = int(input())\nprint(2 * n if n < 7 else 0)";
  EXPECT_EQ(site.score_of(only_five), 50);
  site.ended(site.change({{"values", {{"points:2", 3}, {"place:3", 1}, {"sample:3", true}}}}));
  const json report = graded(site.tess, post_source(site.tess, "twice", only_five));
  EXPECT_EQ(report["score"], 75);
  EXPECT_EQ(report["tests"][0]["name"], "3");
  EXPECT_THAT(site.tess.get("/problems/twice").body, HasSubstr(">14\n"));
  site.ended(site.change({{"values", {{"remove:3", true}}}}));
  EXPECT_EQ(site.score_of(only_five), 100);
  EXPECT_FALSE(fs::exists(site.folder / "tests/all/3.in"));
  EXPECT_EQ(site.tess.get(site.api + "/versions/2/files/tests%2Fall%2F3.ans").body, "14\n");

  const json again{{"input", "5"}, {"output", "11"}};
  EXPECT_THAT(site.change({{"tests", json::array({again})}}).body,
              HasSubstr("test 2 has the input"));
  EXPECT_THAT(site.change({{"values", {{"remove:1", true}, {"remove:2", true}}}}).body,
              HasSubstr("needs a test"));
  EXPECT_THAT(site.change({{"values", {{"points:1", "many"}}}}).body,
              HasSubstr("must be a number"));
  for (const char* path : {"../x", "/tmp/x", ".git/config", "tests", "statement.md/x"})
    EXPECT_EQ(site.change({{"values", {{std::string("file:") + path, "x"}}}}).status, 422) << path;
  EXPECT_EQ(site.versions().size(), 3U);
}

TEST(ProblemVersions, AZipOfOneTestKeepsTheOthers) {
  AuthorSite site;
  site.make();
  site.grader.write("more/9.in",
                    "\xEF\xBB\xBF"
                    "9\r\n");
  site.grader.write("more/9.out", "18\r\n");
  run({"/usr/bin/python3", "-m", "zipfile", "-c", "more.zip", "more"},
      {.folder = site.grader.folder()});
  ASSERT_EQ(site.tess
                .upload(site.page, "tests", "more.zip",
                        read_file(site.grader.folder() / "more.zip"), {{"base", "1"}})
                .status,
            303);
  site.await_checks();
  EXPECT_EQ(site.in_use("tests/all/9.in"), "9\n");
  EXPECT_EQ(graded(site.tess, post_source(site.tess, "twice", doubling))["tests"].size(), 4U);
}

TEST(ProblemVersions, TheRightSolutionWritesAnswersOnRequest) {
  AuthorSite site;
  site.make();
  const json blank = json::array({{{"input", "21"}}});
  EXPECT_THAT(site.change({{"tests", blank}}).body, HasSubstr("has no expected output"));
  json with_solution = solution_file(doubling);
  with_solution["tests"] = blank;
  EXPECT_EQ(site.ended(site.change(with_solution))["status"], "done");
  EXPECT_EQ(site.in_use("tests/all/4.ans"), "42\n");

  const std::string file = "file:solutions/accepted/right.py";
  const json crashed =
      site.ended(site.change({{"values", {{file, "1 / 0"}}}, {"write_answers", true}}));
  EXPECT_THAT(crashed["notes"].dump(), HasSubstr("ZeroDivisionError"));
  EXPECT_EQ(site.in_use("tests/all/4.ans"), "42\n");
  site.ended(site.change({{"base", 4}, {"values", {{file, "print(3 * int(input()))"}}}}));
  EXPECT_EQ(site.in_use("tests/all/4.ans"), "63\n");
  EXPECT_EQ(site.versions()[0]["summary"], "right.py wrote 4 answers");

  EXPECT_EQ(site.ended(site.change(
                {{"values", {{"delete:solutions/accepted/right.py", true}}}}))["status"],
            "done");
  EXPECT_THAT(site.in_use("problem.yaml"), Not(HasSubstr("main_solution")));
}

TEST(ProblemVersions, AFailedSaveKeepsTheGoodVersionAndWhatWasTyped) {
  AuthorSite site;
  site.make(solution_file(doubling));
  const json failed = site.ended(site.change(
      {{"statement", "Long words."},
       {"checker",
        {{"filename", "check.c"}, {"source", "int main(void) {\n  return nothing;\n}\n"}}}}));
  EXPECT_EQ(failed["status"], "failed");
  EXPECT_THAT(failed["notes"].dump(), ::testing::AllOf(HasSubstr("version 1 stays in use"),
                                                       HasSubstr("checker.c does not compile")));
  EXPECT_EQ(site.score_of(doubling), 100);
  EXPECT_THAT(site.tess.get("/problems/twice").body, Not(HasSubstr("Long words.")));
  EXPECT_THAT(site.tess.get(site.page).body,
              ::testing::AllOf(HasSubstr("Long words."), HasSubstr("checker.c does not compile")));
  EXPECT_THAT(site.tess.get("/admin/problems").body, HasSubstr("fails a check"));
  const std::string audit = site.root.get("/api/v1/audit").body;
  EXPECT_THAT(audit, HasSubstr("had version 2 of twice refused"));
  EXPECT_THAT(audit, Not(HasSubstr("put version 2")));

  const Reply unread = site.tess.post(site.page, {{"base", "2"},
                                                  {"statement", "Newer words."},
                                                  {"file:problem.yaml", "title: Sums: part 2\n"}});
  EXPECT_EQ(unread.status, 422);
  EXPECT_THAT(unread.body, ::testing::AllOf(HasSubstr("problem.yaml:1"), HasSubstr("put quotes"),
                                            HasSubstr("Sums: part 2"), HasSubstr("Newer words.")));

  site.ended(site.change({{"title", "Doubled"}}));
  EXPECT_THAT(site.root.get("/api/v1/audit").body,
              HasSubstr("put version 3 of twice in use: changed the title"));
}

TEST(ProblemVersions, TwoSavesNeverLoseEachOther) {
  AuthorSite site;
  site.make();
  const Fields form{
      {"base", "1"}, {"title", "Twice"}, {"statement", "Double it.\r\n"}, {"output:2", "10\r\n"}};
  const auto save = [&](Fields changes) {
    changes.insert(form.begin(), form.end());
    return site.tess.post(site.page, changes);
  };
  {
    // No version can go into use meanwhile.
    const FileLock hold = FileLock::take(site.grader.data() / "problems");
    EXPECT_EQ(save({{"statement", "First words."}}).status, 303);
    EXPECT_EQ(save({{"title", "Second title"}}).status, 303);
  }
  site.await_checks();
  EXPECT_THAT(site.tess.get("/problems/twice").body,
              ::testing::AllOf(HasSubstr("First words."), HasSubstr("Second title")));

  const Reply clash = save({{"statement", "Third words."}, {"output:2", "12"}});
  EXPECT_EQ(clash.status, 409);
  for (const char* text : {"First words.", "Third words.", "Second title", "12</textarea>",
                           R"(name="base" value="3")"})
    EXPECT_THAT(clash.body, HasSubstr(text));
  EXPECT_EQ(site.versions().size(), 3U);

  site.ended(site.change({{"values", {{"output:2", "11"}}}}));
  EXPECT_EQ(site.change({{"base", 3}, {"values", {{"remove:2", true}}}}).status, 409);
}

TEST(ProblemVersions, AProblemThatIsRemovedWhileItIsCheckedStaysAway) {
  AuthorSite site;
  site.make();
  const Reply queued =
      site.change(solution_file("import time\ntime.sleep(0.7)\n" + std::string(doubling)));
  ASSERT_EQ(site.tess.post(site.api + "/remove").status, 200);
  EXPECT_THAT(site.ended(queued)["notes"].dump(), HasSubstr("removed meanwhile"));
  EXPECT_FALSE(fs::exists(site.folder));
  site.make();
  EXPECT_EQ(site.versions().size(), 1U);
}

TEST(ProblemVersions, AnUnfinishedProblemIsMendedOrDiscardedAndBlocksNoAdmin) {
  AuthorSite site;
  EXPECT_EQ(site.ended(site.send_new(solution_file("print(2)")))["status"], "failed");
  EXPECT_THAT(site.tess.get(site.page).body, HasSubstr("accepted/right.py: expected AC"));
  EXPECT_EQ(site.tess.post(site.api + "/remove").status, 200);
  EXPECT_EQ(site.tess.get(site.page).status, 404);

  site.ended(site.send_new(solution_file("print(2)")));
  const json test{{"input", "1"}, {"output", "1"}};
  site.ended(site.root.post_json("/api/v1/new-problem", {{"problem", "twice"},
                                                         {"title", "Exam"},
                                                         {"statement", "S"},
                                                         {"tests", json::array({test})}}));
  EXPECT_EQ(site.root.get(site.page).status, 200);
  EXPECT_EQ(site.tess.get(site.page).status, 404);
}

TEST(ProblemVersions, AUnitTestProblemsFilesAreEditedAndChecked) {
  AuthorSite site;
  ASSERT_THAT(site.tess.get("/admin/new-problem?kind=unit-tests").body, HasSubstr("test_negative"));
  ASSERT_EQ(site.tess
                .post("/admin/new-problem?kind=unit-tests",
                      {{"id", "twice"}, {"title", "Add"}, {"statement", "Add."}})
                .status,
            303);
  site.await_checks();
  EXPECT_THAT(site.tess.get(site.page).body, HasSubstr("test_negative: 1 point, hidden"));
  const std::string tests = site.in_use("tests/test_adding.py");
  const json wrong = site.ended(
      site.change({{"values", {{"file:tests/test_adding.py", replaced(tests, "-3", "-4")}}}}));
  EXPECT_EQ(wrong["status"], "failed");
  EXPECT_THAT(wrong["notes"].dump(), HasSubstr("test_negative"));
  EXPECT_EQ(site.in_use("tests/test_adding.py"), tests);

  // No package format holds unit tests, so its own files are how it leaves the site.
  site.laptop.write("twice.zip", site.tess.get(site.api + "/export?format=folder").body);
  ASSERT_EQ(site.laptop.run({"import", "twice.zip"}).status, 0);
  EXPECT_EQ(read_file(site.laptop.data() / "problems/twice/tests/test_adding.py"), tests);
}

TEST(ProblemVersions, AFolderFromBeforeGetsAFirstVersionAndKeepsItsResults) {
  AuthorSite site;
  site.grader.run({"new", "twice", "--kind", "tests", "--owner", "tess"});
  site.grader.write("data/problems/twice/.git/HEAD", "kept");
  site.grader.write("data/problems/twice/solutions/accepted/old.py", "print(0)");
  const json report = graded(site.tess, post_source(site.tess, "twice", "print(42)"));
  EXPECT_EQ(site.versions()[0]["summary"], "as it was found in the data folder");

  // A fault that it had already stops no save, and listing its tests changes no result.
  EXPECT_EQ(site.ended(site.change({{"values", {{"place:2", 9}}}, {"title", "T"}}))["status"],
            "done");
  EXPECT_THAT(site.in_use("problem.yaml"), HasSubstr("groups:"));
  EXPECT_EQ(site.tess.get("/api/v1/submissions/" + report["id"].dump()).json()["stale"], false);
  EXPECT_EQ(site.in_use(".git/HEAD"), "kept");

  write_file(site.folder / "statement.md", "Edited on disk.\n");
  EXPECT_EQ(site.versions()[0]["summary"], "in the data folder, changed statement.md");
  EXPECT_THAT(site.tess.get(site.api + "/versions/2/files/statement.md").body,
              Not(HasSubstr("Edited")));

  fs::create_symlink(site.grader.write("elsewhere.txt", "x"), site.folder / "linked.txt");
  EXPECT_THAT(site.change({{"title", "U"}}).body, HasSubstr("the link linked.txt"));
}

TEST(ProblemVersions, ATeachersUploadSaysHowItsSolutionsDid) {
  AuthorSite site;
  site.laptop.run({"new", "twice"});
  site.laptop.write("data/problems/twice/solutions/accepted/bad.c",
                    "int main(void) { return lost; }\n");
  run({"/usr/bin/python3", "-m", "zipfile", "-c", "twice.zip", "data/problems/twice"},
      {.folder = site.laptop.folder()});
  const std::string zip = read_file(site.laptop.folder() / "twice.zip");
  ASSERT_EQ(site.tess.upload("/admin/import", "package", "twice.zip", zip).status, 303);
  std::string list;
  ASSERT_TRUE(eventually([&] {
    list = site.tess.get("/admin/problems").body;
    return list.find("data-poll") == std::string::npos;
  }));
  EXPECT_THAT(list, ::testing::ContainsRegex("bad.c gets CE: [^ ]+ error: "));
  EXPECT_THAT(list, Not(HasSubstr(" 0 tests")));
  EXPECT_THAT(site.tess.get(site.page).body,
              HasSubstr("accepted/bad.c: expected AC, but it gets CE"));
  EXPECT_THAT(site.tess.get(site.api + "/export").body, ::testing::StartsWith("PK"));
}

TEST(ProblemVersions, ShareTheirFilesAndOutliveABackupAndTheirAuthor) {
  AuthorSite site;
  site.make();
  const auto stored = [&] { return files_under(site.grader.data() / "versions").size(); };
  const std::size_t before = stored();
  site.ended(site.change({{"statement", "Other words."}}));
  EXPECT_EQ(stored(), before + 2) << "a statement and a manifest";

  ASSERT_EQ(site.grader.run({"backup", "backup.zip"}).status, 0);
  const Grader other;
  ASSERT_EQ(other.run({"restore", site.grader.folder() / "backup.zip"}).status, 0);
  EXPECT_THAT(other.run({"problem", "diff", "twice", "1", "2"}).out,
              HasSubstr("changed statement.md"));
  EXPECT_EQ(other.run({"problem", "revert", "twice", "9"}).status, 2);
  ASSERT_EQ(other.run({"problem", "revert", "twice", "1"}).status, 0);
  EXPECT_EQ(read_file(other.data() / "problems/twice/statement.md"), "Double it.\n");
  ASSERT_EQ(other.run({"user", "merge", "tess", "olga", "--yes"}).status, 0);
  EXPECT_THAT(other.run({"problem", "history", "twice"}).out,
              ::testing::ContainsRegex("3 +in use .*the operator.*\n +2 +passed .*olga"));
}

TEST(ProblemVersions, ASaveThatAnEditOnDiskOvertakesIsNamedAndCanBeRestored) {
  AuthorSite site;
  site.make();
  Reply queued;
  {
    const FileLock hold = FileLock::take(site.grader.data() / "problems");
    queued = site.change({{"title", "Saved"}});
    fs::rename(site.grader.write("edited.md", "Edited on disk.\n"), site.folder / "statement.md");
  }
  EXPECT_THAT(site.ended(queued)["notes"].dump(), HasSubstr("the later version 3 is in use"));
  EXPECT_THAT(site.tess.get(site.page).body, HasSubstr("it lacks what tess saved as version 2"));
  EXPECT_EQ(site.in_use("statement.md"), "Edited on disk.\n");
  EXPECT_THAT(site.root.get("/api/v1/audit").body, Not(HasSubstr("put version 2")));
  site.tess.post_json(site.api + "/revert", {{"version", 2}});
  site.await_checks();
  EXPECT_THAT(site.in_use("problem.yaml"), HasSubstr("Saved"));
}

TEST(ProblemVersions, ACheckoutThatIsLinkedIntoTheDataFolderIsLeftWhole) {
  AuthorSite site;
  site.make();
  const fs::path checkout = site.grader.folder() / "checkout";
  fs::rename(site.folder, checkout);
  fs::create_directory_symlink(checkout, site.folder);
  site.grader.write("checkout/.git/HEAD", "kept");
  EXPECT_THAT(site.change({{"title", "T"}}).body, HasSubstr("is a link to a folder elsewhere"));
  ASSERT_EQ(
      site.grader.run({"import", "checkout", "--id", "twice", "--replace", "--time-limit", "3s"})
          .status,
      0);
  EXPECT_EQ(read_file(checkout / ".git/HEAD"), "kept");
}

TEST(ProblemVersions, AVersionWhoseChecksWereCutShortOffersThemAgain) {
  AuthorSite site;
  site.make();
  site.ended(site.change({{"checker", {{"filename", "c.c"}, {"source", "int main("}}}}));
  site.database->connection().run("UPDATE problem_versions SET state = 0 WHERE number = 2");
  EXPECT_THAT(site.tess.get(site.page).body,
              ::testing::AllOf(HasSubstr("did not finish"), HasSubstr("Run the checks again"),
                               Not(HasSubstr("data-poll"))));
}

TEST(ProblemVersions, AnUnfinishedProblemOutlivesItsAuthorsAccount) {
  AuthorSite site;
  for (const char* id : {"merged", "deleted"}) {
    json body = solution_file("print(2)");
    body.update({{"problem", id},
                 {"title", "T"},
                 {"statement", "S"},
                 {"tests", json::array({{{"input", "2"}, {"output", "4"}}})}});
    const Client& author = id == std::string("merged") ? site.tess : site.olga;
    ASSERT_EQ(site.ended(author.post_json("/api/v1/new-problem", body))["status"], "failed");
  }
  const Client tessa = site.user("tessa");
  ASSERT_EQ(site.grader.run({"user", "merge", "tess", "tessa", "--yes"}).status, 0);
  ASSERT_EQ(site.grader.run({"user", "delete", "olga", "--yes"}).status, 0);
  EXPECT_EQ(site.ended(tessa.post_json("/api/v1/problems/merged/change",
                                       solution_file(doubling)))["status"],
            "done");
  EXPECT_EQ(tessa.post("/api/v1/problems/merged/share").json()["owner"]["user"], "tessa");
  EXPECT_EQ(site.ended(site.root.post_json("/api/v1/problems/deleted/change",
                                           solution_file(doubling)))["status"],
            "done");
  EXPECT_EQ(site.root.post("/api/v1/problems/deleted/share").json()["owner"]["user"], "root");
}

TEST(ProblemVersions, APushReplacesNoOtherProblemAndUndoesNoRestoreUnlessForced) {
  AuthorSite site;
  site.make();
  site.laptop.write("repo/twice/statement.md", "From git.\n");
  site.laptop.write("repo/twice/tests/1.in", "4\n");
  site.laptop.write("repo/twice/tests/1.ans", "8\n");
  EXPECT_THAT(site.push().out, HasSubstr("that was never pushed"));
  EXPECT_THAT(site.push({"--force"}).out, HasSubstr("pushed (version 2)"));
  site.laptop.write("repo/twice/tests/1.ans", "9\n");
  EXPECT_THAT(site.push().out, HasSubstr("pushed (version 3)"));

  site.tess.post_json(site.api + "/revert", {{"version", 2}});
  site.await_checks();
  EXPECT_THAT(site.push().out, HasSubstr("changed on the judge since"));
  EXPECT_EQ(site.score_of(doubling), 100);

  site.root.post_json("/api/v1/courses", {{"course", "maths"}, {"teacher", "tess"}});
  site.tess.post_json(site.api + "/transfer", {{"course", "maths"}});
  site.laptop.write("repo/twice/tests/1.ans", "10\n");
  EXPECT_THAT(site.push().out, HasSubstr("belongs to the course maths"));
  EXPECT_EQ(site.push({"--force"}).status, 0);
  EXPECT_EQ(site.tess.post(site.api + "/share").json()["owner"]["course"], "maths");
}

TEST(ProblemVersions, PushSendsWhatHasChangedAndFailsWithItsChecks) {
  AuthorSite site;
  for (const std::string problem : {"repo/week1/twice/", "repo/other/"}) {
    site.laptop.write(problem + "problem.yaml",
                      "title: T\ntime_limit: 2 s\nmemory_limit: 256 MiB\n");
    site.laptop.write(problem + "statement.md", "Double it.\n");
    site.laptop.write(problem + "tests/1.in", "4\n");
    site.laptop.write(problem + "tests/1.ans", "8\n");
    site.laptop.write(problem + "solutions/accepted/right.py", doubling);
  }
  const auto expect_push = [&](int status, const char* text, const Arguments& more = {}) {
    const Finished pushed = site.push(more);
    EXPECT_EQ(pushed.status, status) << pushed.out << pushed.err;
    EXPECT_THAT(pushed.out, HasSubstr(text));
  };
  expect_push(0, "twice: pushed (version 1)");
  EXPECT_EQ(site.tess.post(site.api + "/share").json()["owner"]["course"], "cs");
  const std::string audit = site.root.get("/api/v1/audit").body;
  site.laptop.write("repo/other/.git/HEAD", "moved");
  expect_push(0, "other: unchanged (version 1)\ntwice: unchanged (version 1)\n");
  EXPECT_EQ(site.root.get("/api/v1/audit").body, audit);

  site.laptop.write("repo/week1/twice/tests/1.ans", "9\n");
  expect_push(1, "accepted/right.py: expected AC, but it gets WA on 1");
  expect_push(1, "twice: failed (version 2)");
  EXPECT_EQ(site.score_of(doubling), 100);
  site.laptop.write("repo/week1/twice/tests/1.ans", "8\n");
  expect_push(0, "twice: pushed (version 3)");

  site.ended(site.change({{"statement", "Saved on the site."}}));
  expect_push(0, "changed on the judge since");
  site.laptop.write("repo/week1/twice/statement.md", "Saved in git.\n");
  expect_push(2, "tess saved version 4 of twice after the last push");
  expect_push(0, "twice: pushed (version 5)", {"--force"});
  site.laptop.write("repo/other/problem.yaml", "title: T\ntime_limt: 2 s\n");
  expect_push(1, "problem.yaml:2");
}

TEST(ProblemVersions, ProblemsInSubfoldersAreFoundOrNamed) {
  const Grader grader;
  for (const std::string problem : {"all/sums/", "all/echo/"}) {
    grader.write(problem + "README.md", "Print it.\n");
    grader.write(problem + "tests/1.in", "1\n");
    grader.write(problem + "tests/1.out", "1\n");
  }
  EXPECT_THAT(grader.run({"import", "all"}).out, HasSubstr("Imported 2 problems"));
  for (const char* file : {"bare/a/1.in", "bare/a/1.out", "bare/b/1.in", "bare/b/1.out"})
    grader.write(file, "1\n");
  EXPECT_THAT(grader.run({"import", "bare"}).out, HasSubstr("import each by itself"));
  grader.write("data/problems/week1/deep/problem.yaml", "title: Deep\n");
  EXPECT_THAT(grader.run({"problems"}).err, HasSubstr("week1/deep is not used"));
}

TEST(ProblemVersions, TheExamplesOfComparisonsAreTrue) {
  AuthorSite site;
  site.make({{"tests", json::array({{{"input", "1"}, {"output", "Area 2.5"}}})}});
  std::vector<std::string> rows;
  const std::string page = site.tess.get(site.page).body;
  for (const std::string_view line : split(page, '\n')) {
    if (line.find("<th scope=\"row\"><samp>") != std::string::npos) rows.emplace_back(line);
  }
  ASSERT_EQ(rows.size(), 4U);
  std::vector<std::string> cells(rows.size());
  for (const char* comparison : {"text", "lines", "words", "exact", "numbers"}) {
    site.ended(site.change({{"comparison", comparison}}));
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::size_t start = rows[row].find("<samp>") + 6;
      const std::string shown = rows[row].substr(start, rows[row].find("</samp>") - start);
      site.grader.write("out", replaced(replaced(shown, "·", " "), "↵", "\n"));
      const std::string test = site.folder / "tests/all/1";
      const bool passes =
          site.grader.run({"check", "twice", test + ".in", "out", "--answer", test + ".ans"})
              .status == 0;
      cells[row] += passes ? "<td>Yes</td>" : "<td>No</td>";
    }
  }
  for (std::size_t row = 0; row < rows.size(); ++row) EXPECT_THAT(rows[row], HasSubstr(cells[row]));
}

}  // namespace
}  // namespace grader::testing::authors
