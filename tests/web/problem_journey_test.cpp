#include <gmock/gmock.h>

#include "author_site.hpp"
#include "base/files.hpp"
#include "browser.hpp"
#include "test_site.hpp"

namespace grader::testing {
namespace {

using authors::ended_import;
using ::testing::HasSubstr;

TEST(ProblemJourney, AnAdminMakesChangesAndRemovesAProblemWithNoShell) {
  TestSite site(1);
  const Client admin = site.user("admin", true);
  const std::string& url = site.stranger.url;
  Browser browser;
  browser.open(url + "/login");
  browser.log_in("admin", test_password);
  browser.open(url + "/admin/new-problem");
  for (const auto& [field, text] : Fields{{"id", "pooks"},
                                          {"title", "Twice <b>"},
                                          {"statement", "Print $2n$."},
                                          {"input0", "1"},
                                          {"output0", "2"},
                                          {"input1", "5"},
                                          {"output1", "11"}}) {
    browser.type("[name=" + field + "]", text);
  }
  browser.follow("#save");
  browser.await("There is a problem pooks already");
  browser.inspect("problem-form");
  browser.type("[name=id]", "2");
  browser.type("[name=solution]", site.grader.write("my answer.py", "print(2 * int(input()))"));
  browser.follow("#save");
  browser.await("accepted/my-answer.py: expected AC, but it gets WA on 2");
  browser.inspect("problem-failing");
  EXPECT_EQ(post_source(admin, "pooks2").status, 404);

  browser.set_value(R"([name="output:2"])", "");
  browser.follow("#save");
  browser.await("in use");
  browser.await("See the problem");
  EXPECT_TRUE(eventually([&] { return admin.get("/problems/pooks2").status == 200; }));
  browser.open(url + "/admin/problems");
  browser.inspect("admin-problem-list");
  EXPECT_EQ(graded(admin, post_source(admin, "pooks2", "print(10)"))["score"], 99);
  browser.click("#problem-pooks2 summary");
  browser.follow("#problem-pooks2 .remove");
  browser.await("Its 1 submission can still be read");
  browser.follow("#confirm");
  browser.await("pooks2 is removed");
  EXPECT_EQ(admin.get("/api/v1/submissions/1").json()["problem"], "pooks2~1");
  EXPECT_EQ(admin.get("/submissions/1").status, 200);

  site.grader.run({"new", "outputs", "--kind", "output-only", "--open"});
  browser.open(url + "/problems/outputs");
  browser.inspect("output-only");
  browser.type("[name=file]", site.grader.write("output_1.txt", "42"));
  browser.follow("#send");
  browser.await("no output_sample.txt was handed in");
}

TEST(ProblemApi, MakesOpensReplacesAndExportsAProblem) {
  TestSite site(1);
  const Client admin = site.user("admin", true);
  const Client ada = site.user("ada");
  const nlohmann::json test{{"input", "1"}, {"output", "0.5"}};
  const nlohmann::json made{{"problem", "half"},
                            {"title", "Half"},
                            {"statement", "Halve."},
                            {"comparison", "numbers"},
                            {"tests", nlohmann::json::array({test})}};
  EXPECT_EQ(ended_import(admin, admin.post_json("/api/v1/new-problem", made))["status"], "done");
  EXPECT_THAT(admin.post("/admin/new-problem/preview", {{"statement", "*a* $n$"}}).body,
              HasSubstr("<em>a</em> <x-equation>n"));
  EXPECT_EQ(post_source(ada, "half").status, 404);
  EXPECT_EQ(admin.post("/api/v1/problems/half/open").json()["hidden"], false);
  EXPECT_EQ(graded(ada, post_source(ada, "half", "print(0.5000001)"))["score"], 100);
  EXPECT_THAT(admin.post_json("/api/v1/problems/half/change", {{"time_limit", "soon"}}).body,
              HasSubstr("the time limit: "));

  const std::string zip = admin.get("/api/v1/problems/half/export").body;
  EXPECT_THAT(admin.send("POST", "/api/v1/imports?id=half", zip).body,
              HasSubstr("a problem half already"));
  const auto replaced = ended_import(
      admin, admin.send("POST", "/api/v1/imports?id=half&replace=true&time_limit=3s", zip));
  EXPECT_THAT(replaced["notes"].dump(), HasSubstr("the time limit (2.0 s to 3.0 s)"));
  EXPECT_EQ(post_source(ada, "half").status, 202);
  EXPECT_THAT(admin.upload("/admin/import", "package", "задача1.zip", zip).body,
              HasSubstr("short name"));
}

TEST(ProblemApi, ANewProblemIsComparedAsText) {
  TestSite site(1);
  const Client admin = site.user("admin", true);
  const nlohmann::json test{{"input", "2"}, {"output", " #\n##"}};
  const nlohmann::json made{{"problem", "steps"},
                            {"title", "Steps"},
                            {"statement", "Draw."},
                            {"tests", nlohmann::json::array({test})}};
  ended_import(admin, admin.post_json("/api/v1/new-problem", made));
  ended_import(admin, admin.post_json("/api/v1/problems/steps/change", {{"title", "Stairs"}}));
  EXPECT_EQ(graded(admin, post_source(admin, "steps", "print('#\\n##')"))["verdict"], "WA");
  EXPECT_EQ(graded(admin, post_source(admin, "steps", "print(' # \\n##')"))["verdict"], "AC");
  EXPECT_THAT(admin.send("POST", "/api/v1/imports?id=other&compare=txt", "zip").body,
              HasSubstr("the comparison is text"));
}

TEST(ProblemPages, ServeOnlyListedAttachmentsOfAProblemThatIsOpen) {
  TestSite site;
  site.grader.run({"new", "sums", "--kind", "tests"});
  const fs::path folder = site.grader.data() / "problems/sums";
  fs::create_directory(folder / "attachments");
  write_file(folder / "attachments/a b.html", "<script>");
  write_file(folder / "attachments/notes.txt", "private");
  write_file(folder / "problem.yaml",
             read_file(folder / "problem.yaml") + "attachments: [a b.html]\n");
  const Client ada = site.user("ada");
  const std::string link = "/problems/sums/files/attachments%2Fa%20b.html";
  site.grader.run({"problem", "hide", "sums"});
  EXPECT_EQ(ada.get(link).status, 404);
  site.grader.run({"problem", "open", "sums"});
  EXPECT_THAT(ada.get("/problems/sums").body, HasSubstr("attachments%2Fa%20b.html"));
  EXPECT_EQ(ada.get(link).body, "<script>");
  EXPECT_THAT(ada.get(link).headers.at("content-disposition"), HasSubstr("attachment;"));
  EXPECT_EQ(ada.get("/problems/sums/files/attachments%2Fnotes.txt").status, 404);
}

TEST(ProblemApi, AComparisonCannotReplaceAnInteractor) {
  TestSite site(1);
  site.grader.run({"new", "guess", "--kind", "interactive", "--open"});
  const Client admin = site.user("admin", true);
  EXPECT_THAT(admin.post_json("/api/v1/problems/guess/change", {{"comparison", "lines"}}).body,
              HasSubstr("upload a new version"));
}

TEST(ProblemPages, AnOpeningTimeOpensAHiddenImport) {
  TestSite site;
  site.grader.run({"new", "sums", "--hidden"});
  site.user("admin", true)
      .post("/admin/problems/sums/settings",
            {{"hidden", "true"}, {"opens_at", "2001-01-01T00:00"}});
  EXPECT_EQ(site.user("ada").get("/problems/sums").status, 200);
}

TEST(ProblemPages, TheFormForOutputsWarnsOfAPastDeadline) {
  TestSite site;
  site.grader.run({"new", "outputs", "--kind", "output-only", "--open"});
  site.user("admin", true)
      .post("/admin/problems/outputs/settings",
            {{"hidden", "false"}, {"deadline", "2001-01-01T00:00"}});
  EXPECT_THAT(site.user("ada").get("/problems/outputs").body, HasSubstr("The deadline has passed"));
}

TEST(ProblemPages, ShowStarterCodeAndTakeAZipOfOutputs) {
  TestSite site(1);
  site.grader.run({"new", "add", "--kind", "function", "--open"});
  site.grader.run({"new", "outputs", "--kind", "output-only", "--open"});
  const Client ada = site.user("ada");
  const std::string page = ada.get("/problems/add").body;
  EXPECT_THAT(page, HasSubstr("def add(a, b):"));
  EXPECT_THAT(page, ::testing::Not(HasSubstr("value=\"rust\"")));
  EXPECT_EQ(ada.get("/problems/add/inputs/1").status, 404);
  EXPECT_EQ(ada.get("/problems/outputs/inputs/1").body, "20 22\n");
  site.grader.write("mine/output_1.txt", "42\n");
  run({"/usr/bin/python3", "-m", "zipfile", "-c", "mine.zip", "mine"},
      {.folder = site.grader.folder()});
  EXPECT_EQ(ada.upload("/problems/outputs/submit", "file", "mine.zip",
                       read_file(site.grader.folder() / "mine.zip"))
                .status,
            303);
  ada.get("/api/v1/submissions/1/events");
  EXPECT_EQ(ada.get("/api/v1/submissions/1").json()["score"], 50);
  EXPECT_EQ(ada.get("/submissions/1").status, 200);
}

}  // namespace
}  // namespace grader::testing
