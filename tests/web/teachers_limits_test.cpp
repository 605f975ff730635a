// A teacher's problem is as untrusted as a solution.

#include "author_site.hpp"
#include "base/text.hpp"
#include "store/connection.hpp"
#include "store/full/problem_versions.hpp"

namespace grader::testing::authors {
namespace {

using nlohmann::json;

/// Uploads "twice", whose generator plans `count` tests of 40 KB, but one for the import's seed.
json upload_generated(const AuthorSite& site, int count) {
  site.laptop.write("twice/problem.yaml",
                    "title: T\ngenerator: g.py\nvalidator: v.py\nmain_solution: accepted/a.py\n");
  site.laptop.write("twice/g.py", fmt::format(R"(import sys
if sys.argv[1] == 'input':
    print('7' * 40000)
elif sys.argv[1] == 'plan':
    for n in range(1 if sys.argv[2] == '1' else {}):
        print('all', n)
)",
                                              count));
  site.laptop.write("twice/v.py", "pass\n");
  site.laptop.write("twice/solutions/accepted/a.py", "print(len(input()))\n");
  run({"/usr/bin/python3", "-m", "zipfile", "-c", "twice.zip", "twice"},
      {.folder = site.laptop.folder()});
  return site.ended(site.tess.send("POST", "/api/v1/imports?replace=true&id=twice",
                                   read_file(site.laptop.folder() / "twice.zip")));
}

TEST(TeachersLimits, DiskTimeAndLimitsAreBounded) {
  AuthorSite site("limits: { teacher: { disk: 300 KiB, time: 2 s } }\n");
  site.make();
  const json large{{"values", {{"file:data.txt", std::string(200 * kib, 'x')}}}};
  const Reply refused = site.change(large);
  EXPECT_EQ(refused.status, 413);
  EXPECT_THAT(refused.body, HasSubstr("limits.teacher.disk"));
  EXPECT_THAT(site.ended(site.change({{"memory_limit", "32 GiB"}}))["notes"].dump(),
              HasSubstr("only an admin may set memory_limit"));

  const json checker{
      {"checker", {{"filename", "c.py"}, {"source", "import time\ntime.sleep(20)"}}}};
  EXPECT_THAT(site.ended(site.change(checker))["notes"].dump(), HasSubstr("used up"));
  EXPECT_THAT(site.ended(site.change(solution_file(doubling)))["notes"].dump(),
              HasSubstr("used up"));
  EXPECT_EQ(site.ended(site.change({{"statement", "Needs no program."}}))["status"], "done");
  EXPECT_EQ(site.ended(site.root.post_json(site.api + "/change", large))["status"], "done");
}

TEST(TeachersLimits, ACheckerCannotReadTheDataFolder) {
  AuthorSite site;
  const std::string source = fmt::format(
      "import sys\ntry:\n    open('{}', 'rb').read(1)\nexcept OSError:\n    "
      "sys.exit(43)\nsys.exit(42)\n",
      (site.grader.data() / "grader.db").string());
  site.make({{"checker", {{"filename", "c.py"}, {"source", source}}}});
  EXPECT_EQ(site.score_of(doubling), 0);
}

TEST(TeachersLimits, GeneratedTestsMustFitTheRoomThatIsLeft) {
  AuthorSite site("limits: { teacher: { disk: 300 KiB } }\n");
  const json refused = upload_generated(site, 10);
  EXPECT_EQ(refused["status"], "failed");
  EXPECT_THAT(refused["notes"].dump(), HasSubstr("what is left of your limits.teacher.disk"));
  EXPECT_FALSE(fs::exists(site.folder));
  ASSERT_EQ(upload_generated(site, 2)["status"], "done");
  EXPECT_GT(disk_used_by(*site.database, site.person("tess"), ""), 120'000);
}

TEST(TeachersLimits, ASearchForMutantsAndAnExportCostTime) {
  AuthorSite site;
  json more = solution_file(doubling);
  more["files"] = json::array({{{"name", "v.py"}, {"source", "pass"}}});
  site.make(more);
  site.ended(site.change(
      {{"values", {{"file:problem.yaml", site.in_use("problem.yaml") + "validator: v.py\n"}}}}));
  const auto used = [&] { return time_used_by(*site.database, site.person("tess")); };
  const Duration by_checks = used();
  ASSERT_EQ(site.tess.get(site.api + "/export").status, 200);
  const Duration with_export = used();
  EXPECT_GT(with_export, by_checks);
  ASSERT_EQ(site.tess.post(site.api + "/mutants").status, 200);
  ASSERT_TRUE(
      eventually([&] { return site.tess.get(site.api + "/mutants").json()["status"] == "done"; }));
  EXPECT_GT(used(), with_export);

  charge_time(*site.database, site.person("tess"), std::chrono::hours(1));
  EXPECT_THAT(site.tess.post(site.api + "/mutants").body, HasSubstr("used up"));
  EXPECT_THAT(site.tess.get(site.api + "/export").body, HasSubstr("used up"));
  EXPECT_EQ(site.root.get(site.api + "/export").status, 200);
}

TEST(TeachersLimits, OneSearchForMutantsWaitsAtATime) {
  TestSite site;
  const Client tess = site.user("tess");
  for (const char* id : {"one", "two"}) site.grader.run({"new", id, "--owner", "tess"});
  EXPECT_EQ(tess.post("/api/v1/problems/one/mutants").status, 200);
  EXPECT_THAT(tess.post("/api/v1/problems/two/mutants").body, HasSubstr("has not ended"));
}

TEST(TeachersLimits, OnlyAnAdminRaisesAProblemsWeightOnTheScoreboard) {
  AuthorSite site;
  site.make();
  const std::string yaml = site.in_use("problem.yaml");
  const auto set_points = [&](const Client& who, const std::string& points) {
    const std::string text = replaced(yaml, "points: 10\n", "") + "points: " + points + '\n';
    return site.ended(
        who.post_json(site.api + "/change", {{"values", {{"file:problem.yaml", text}}}}));
  };
  EXPECT_THAT(set_points(site.tess, "1000000")["notes"].dump(),
              HasSubstr("only an admin may set points above 10"));
  EXPECT_EQ(site.in_use("problem.yaml"), yaml);
  EXPECT_EQ(set_points(site.root, "50")["status"], "done");
  EXPECT_EQ(site.ended(site.change({{"title", "Again"}}))["status"], "done");
  EXPECT_EQ(set_points(site.tess, "51")["status"], "failed");
}

TEST(TeachersLimits, ProblemYamlReachesNoOtherFolderAndMultipliesNoLimit) {
  AuthorSite site;
  site.make();
  const std::string yaml = site.in_use("problem.yaml");
  const auto with = [&](const std::string& text) {
    return site.change({{"values", {{"file:problem.yaml", text}}}});
  };
  for (const std::string line : {"validator: ../other/v.py", "validator: [a.py, /v.py]",
                                 "solutions: ..", R"(validator: "..\0")", R"(solutions: "..\0")"}) {
    EXPECT_THAT(with(yaml + line).body, HasSubstr("leads out of the folder")) << line;
  }
  const json checked =
      site.ended(with(replaced(yaml, "256 MiB", "2 GiB") + "check_memory: true\n"));
  EXPECT_THAT(checked["notes"].dump(), HasSubstr("only an admin may set memory_limit above 682"));

  const std::string large(4 * mib, '#');
  const std::string names = join(std::vector<std::string>(70, "v.py"), ", ");
  EXPECT_THAT(site.change({{"values",
                            {{"file:v.py", large},
                             {"file:problem.yaml", yaml + "validator: [" + names + "]\n"}}}})
                  .body,
              HasSubstr("add up to more than 256 MiB"));
  EXPECT_THAT(site.ended(site.change({{"values", {{"file:statement.md", large}}}}))["notes"].dump(),
              HasSubstr(": statement.md is larger than the limit"));
}

TEST(TeachersLimits, AnUnfinishedProblemGivesNoClaimOnOneThatAContestWaitsFor) {
  AuthorSite site;
  site.ended(site.send_new(solution_file("print(2)")));
  site.root.post_json("/api/v1/contests", {{"contest", "cup"},
                                           {"problems", {"pooks"}},
                                           {"start", "2199-01-01T10:00Z"},
                                           {"duration", "2h"}});
  // As an imported contest may name a problem that it has no package of.
  ASSERT_EQ(site.database->connection().run("UPDATE event_problems SET problem = 'twice'"), 1);
  EXPECT_EQ(site.change(solution_file(doubling)).status, 404);
  site.grader.write("twice/1.in", "1\n");
  site.grader.write("twice/1.out", "2\n");
  ASSERT_EQ(site.grader.run({"import", "twice"}).status, 0);
  EXPECT_EQ(site.tess.get(site.page).status, 404);
}

}  // namespace
}  // namespace grader::testing::authors
