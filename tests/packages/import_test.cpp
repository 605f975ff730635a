#include "packages/import.hpp"

#include "base/files.hpp"
#include "packages.hpp"
#include "packages/discovery.hpp"
#include "packages/zip/writer.hpp"

namespace grader::testing {
namespace {

std::vector<std::string> notes_of(const nlohmann::json& imported) {
  return imported["notes"];
}

TEST(Import, APackageBecomesAHiddenProblemThatVerifies) {
  const Importer grader;
  const nlohmann::json imported = grader.import(
      doubling() + Files{{"submissions/accepted/two/main.py",
                          "from twice import twice\n" + printing("twice(n)")},
                         {"submissions/accepted/two/twice.py", "twice = lambda n: 2 * n\n"},
                         {"submissions/accepted/other.ml", "let () = ()"},
                         {"submissions/accepted/old.py", "#!/usr/bin/python2\nprint 2"},
                         {"submissions/wrong_answer/square.py", printing("n * n")},
                         {"submissions/run_time_error/crash.py", printing("1 // 0")},
                         {"input_validators/check.py", "assert int(input()) < 9\nexit(42)"},
                         {"input_validators/check.ctd", "INT(1,8) NEWLINE"}});
  EXPECT_EQ(imported["title"], "Double");
  EXPECT_EQ(imported["tests"], 3);
  EXPECT_THAT(notes_of(imported), ElementsAre(HasSubstr("check.ctd is not run"),
                                              HasSubstr("accepted/old.py, accepted/other.ml")));
  EXPECT_THAT(read_file(grader.data() / "problems/task/problem.yaml"), HasSubstr("hidden: true"));
  EXPECT_THAT(grader.run({"problems", "task"}).out, HasSubstr("Print"));
  grader.expect_verified(4);
  EXPECT_EQ(grader.result_of(printing("n + 1")), "WA 0");
  EXPECT_EQ(grader.run({"run", "task", grader.write("a.py", printing("n + 1"))}).status, 0);
}

TEST(Import, AProblemFolderNeedsNoTitle) {
  const Importer grader;
  const Files tests{{"tests/1.in", "1\n"}, {"tests/1.ans", "2\n"}};
  for (const char* yaml : {"time_limit: 1 s\n", "points: 5\n", ""}) {
    const nlohmann::json imported =
        grader.import(tests + Files{{"problem.yaml", yaml}}, {"--replace"});
    EXPECT_EQ(imported["title"], "task") << yaml;
    EXPECT_THAT(notes_of(imported), Contains(HasSubstr("has no `title`"))) << yaml;
  }
  EXPECT_THAT(grader.try_import(tests + Files{{"problem.yaml", "titel: T\n"}}, {"--replace"}).err,
              ::testing::ContainsRegex("problem.yaml:1.*titel.*title"));
}

TEST(Import, AZipOfSeveralProblemsIsNotTakenForOne) {
  const Importer grader;
  for (const std::string name : {"echo", "sums"}) {
    write_files(grader.folder() / "all" / name,
                {{"README.md", "Print it.\n"}, {"tests/1.in", "1\n"}, {"tests/1.out", name}});
  }
  write_zip(grader.folder() / "all", grader.folder() / "all.zip");
  const Finished refused = grader.run({"import", "all.zip"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("it holds 2 problems, such as echo and sums"));
}

TEST(Import, VerifyFindsASolutionInTheWrongFolder) {
  const Importer grader;
  grader.import(doubling() + Files{{"submissions/wrong_answer/right.py", printing("n + n")}});
  const Finished verified = grader.run({"verify", "task"});
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.out, HasSubstr("wrong_answer/right.py: it gets through"));
}

TEST(Import, AShortTimeLimitLeavesJavaTimeToStart) {
  const Importer grader;
  const auto factors_at = [&](const std::string& limit) {
    grader.import(doubling(), {"--replace", "--time-limit", limit});
    return grader.run({"problems", "task", "--json"})
        .json()
        .value("time_multipliers", nlohmann::json());
  };
  const nlohmann::json factors = factors_at("100ms");
  EXPECT_EQ(factors.at("java"), 4);
  EXPECT_FALSE(factors.contains("cpp"));
  EXPECT_THAT(factors_at("1s"), ::testing::IsEmpty());
}

TEST(Import, DerivesATimeLimitFromTheSlowestAcceptedSolution) {
  const Importer grader;
  Files files =
      doubling_test("secret/a", 1) +
      Files{{"problem.yaml", "limits: {time_multiplier: 10}"},
            {"submissions/accepted/a.py", printing("2 * n")},
            {"submissions/accepted/slow.py",
             "import time\nwhile time.process_time() < 0.31: pass\n" + printing("2 * n")}};
  const nlohmann::json imported = grader.import(files);
  EXPECT_GE(imported["time_limit_ms"], 4000);
  EXPECT_EQ(imported["time_limit_ms"].get<int>() % 1000, 0);
  EXPECT_THAT(notes_of(imported), Contains(HasSubstr("accepted/slow.py takes")));

  files["submissions/accepted/slow.py"] = files["submissions/accepted/a.py"] = printing("0");
  EXPECT_THAT(grader.try_import(files, {"--replace"}).err,
              HasSubstr("no accepted solution passes"));
}

TEST(Import, EachTestGetsTheFlagsOfItsFolder) {
  const Importer grader;
  grader.import(doubling() + Files{{"problem.yaml", "validator_flags: float_tolerance 0.001"},
                                   {"data/sample/testdata.yaml",
                                    "output_validator_flags: float_tolerance 0.5"}});
  EXPECT_EQ(grader.result_of(printing("2 * n + (0.4 if n == 1 else 0.0001)")), "AC 100");
  EXPECT_EQ(grader.submit_python(printing("2 * n + 0.4"))["tests"][1]["verdict"], "WA");
  EXPECT_EQ(grader.result_of(printing("'nan'")), "WA 0");
}

TEST(Import, RightProgramsPassTestsSavedOnWindows) {
  const Importer grader;
  grader.import(doubling() + Files{{"problem.yaml", "validator_flags: space_change_sensitive"},
                                   {"data/secret/a.in",
                                    "\xEF\xBB\xBF"
                                    "2\r\n"},
                                   {"data/secret/a.ans",
                                    "\xEF\xBB\xBF"
                                    "4\r\n"}});
  grader.expect_verified(1);
}

TEST(Import, IncludedFilesAndConstantsReachSolutions) {
  const Importer grader;
  grader.import(doubling() +
                Files{{"problem.yaml", "problem_format_version: 2025-09\nconstants: {k: 2}"},
                      {"include/python3/given.py", "factor = {{k}}\n"}});
  EXPECT_EQ(grader.result_of("import given\n" + printing("given.factor * n")), "AC 100");
}

TEST(Import, AFolderOfPackagesImportsAllThatItCan) {
  const Importer grader;
  write_files(grader.folder() / "set/One", doubling());
  write_files(grader.folder() / "set/bad", doubling() + Files{{"problem.yaml", "type: guessing"}});
  write_files(grader.folder() / "wrapped/inner", doubling());
  write_zip(grader.folder() / "wrapped", grader.folder() / "set/Two Sums.ZIP");
  write_zip(grader.folder() / "wrapped/inner", grader.folder() / "set/flat.kpp");
  const Finished finished = grader.run({"import", "set", "--json"});
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("cannot import set/bad: problem.yaml:1: type: guessing"));
  std::vector<std::string> ids;
  for (const nlohmann::json& line : finished.lines()) ids.push_back(line["problem"]);
  EXPECT_THAT(ids, ElementsAre("one", "two-sums", "flat"));
}

TEST(Import, ReplacingIsAskedForAndUsesTheNewTests) {
  const Importer grader;
  grader.import(doubling());
  const std::string weak = printing("min(2 * n, 6)");
  EXPECT_EQ(grader.result_of(weak), "AC 100");
  const Files harder = doubling() + doubling_test("secret/b", 4);
  EXPECT_THAT(grader.try_import(harder).err, HasSubstr("--replace"));
  EXPECT_THAT(grader.try_import(harder, {"--id", "pooks", "--replace"}).err, HasSubstr("another"));
  EXPECT_THAT(grader.try_import(harder, {"--id", "../up"}).err, HasSubstr("cannot be an id"));
  grader.import(harder, {"--replace"});
  EXPECT_EQ(grader.run({"report", "1", "--json"}).json()["stale"], true);
  EXPECT_EQ(grader.result_of(weak), "WA 0");
}

TEST(Import, ResultsStayFreshWhileTheTestsStayTheSame) {
  const Importer grader;
  grader.import(doubling());
  ASSERT_EQ(grader.result_of(printing("2 * n")), "AC 100");
  for (const Arguments& command :
       {Arguments{"backup", "backup.zip"}, Arguments{"restore", "backup.zip"},
        Arguments{"import", "task", "--replace"}}) {
    ASSERT_EQ(grader.run(command).status, 0);
    EXPECT_EQ(grader.run({"report", "1", "--json"}).json()["stale"], false) << command[0];
  }
}

TEST(Import, ARunningDaemonPicksItUp) {
  const Importer grader;
  const Process daemon = grader.serve();
  grader.import(doubling());
  EXPECT_EQ(grader.result_of(printing("2 * n")), "AC 100");
}

TEST(Import, AFailedImportChangesNothing) {
  const Importer grader;
  grader.import(doubling());
  const std::string before = file_stamp(grader.data() / "problems/task/problem.yaml");
  const Files custom = {{"problem.yaml", "validation: custom"}};
  const std::vector<std::pair<Files, std::string>> cases = {
      {custom + Files{{"output_validators/a.py", "exit(0)"}}, "must exit with 42 or 43"},
      {custom + Files{{"output_validators/a.py", "def"}}, "does not compile"},
      {custom + Files{{"output_validators/a.ml", "main"}}, "no single language"},
      {custom + Files{{"output_validators/a/build", "make"}}, "does not compile"},
      {{{"problem.yaml", "validator_flags: sloppy"}}, "unknown flag \"sloppy\""},
      {{{".timelimit", "9999"}}, "beyond what this judge allows: time_limit"}};
  for (const auto& [change, message] : cases) {
    const Finished finished = grader.try_import(doubling() + change, {"--replace"});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr(message));
  }
  EXPECT_EQ(file_stamp(grader.data() / "problems/task/problem.yaml"), before);
  EXPECT_TRUE(fs::is_empty(grader.data() / "work"));
}

TEST(Import, RefusesALinkOutOfThePackageAndWhatIsNoPackage) {
  const Importer grader;
  write_files(grader.folder() / "task", doubling() + Files{{"data/secret/c.in", ""}});
  fs::create_symlink(grader.write("secret.txt", "x"), grader.folder() / "task/data/secret/c.ans");
  EXPECT_THAT(grader.run({"import", "task"}).err, HasSubstr("the link data/secret/c.ans"));
  EXPECT_THAT(grader.run({"import", "secret.txt"}).err, HasSubstr("neither a folder nor a zip"));
  EXPECT_THAT(grader.run({"import", "task/submissions"}).err, HasSubstr("not a problem package"));
  EXPECT_THAT(grader.run({"import", "missing"}).err, HasSubstr("no such file"));
  EXPECT_FALSE(fs::exists(grader.data() / "problems/task"));
}

TEST(Import, TheIdComesFromTheName) {
  EXPECT_EQ(package_id("contest/Two Sums (v2).zip"), "two-sums-v2");
  EXPECT_EQ(package_id("contest/hello/"), "hello");
  EXPECT_EQ(package_id("a-plus-b-12$linux.zip"), "a-plus-b");
}

}  // namespace
}  // namespace grader::testing
