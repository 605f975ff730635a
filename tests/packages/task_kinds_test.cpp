#include "packages.hpp"

namespace grader::testing {
namespace {

/// A skeleton as the problem "task".
struct Skeleton : Importer {
  explicit Skeleton(const std::string& kind) {
    EXPECT_EQ(run({"new", "task", "--kind", kind}).status, 0);
  }

  void change(const Files& files) const { write_files(data() / "problems/task", files); }
  void set(const std::string& keys) const {
    change({{"problem.yaml", "title: T\ntime_limit: 1 s\nmemory_limit: 256 MiB\n" + keys}});
  }
  std::string first_message(const std::string& source) const {
    return submit_python(source)["tests"][0]["message"];
  }
};

TEST(Skeletons, EachKindPassesVerify) {
  for (const char* kind : {"tests", "unit-tests", "function", "files", "output-only", "interactive",
                           "multi-pass", "communication"}) {
    SCOPED_TRACE(kind);
    Skeleton(kind).expect_verified(1);
  }
  EXPECT_THAT(Grader().run({"new", "a", "--kind", "funtion"}).err, HasSubstr("\"function\""));
}

TEST(Skeletons, AnImportedFolderComesToStateItsKindAndStaysTheSame) {
  const Skeleton task("interactive");
  task.set("checker: {source: interactor.py, interactive: true}\n");
  const fs::path folder = task.data() / "problems/task";
  fs::copy(folder, task.folder() / "task", fs::copy_options::recursive);
  EXPECT_THAT(task.run({"import", "task", "--replace"}).out, HasSubstr("nothing that students"));
  EXPECT_THAT(read_file(folder / "problem.yaml"), HasSubstr("\nkind: interactive\n"));
}

TEST(FunctionProblems, TheFilesNameNeverMattersAndTheDriverAlwaysRuns) {
  const Skeleton task("function");
  for (const char* name : {"solution.py", "hw1.py", "Main.py", "main.py", "input.py"}) {
    EXPECT_EQ(task.submit("task", task.write(name, "def add(a, b): return a + b\n"))["score"], 100);
  }
  const std::string whole = "print(sum(map(int, input().split())))\n";
  task.write("folder/Main.py", whole);
  task.write("folder/solution.py", "def add(a, b): return 0\n");
  EXPECT_EQ(task.submit("task", task.folder() / "folder")["score"], 0);
  EXPECT_EQ(task.submit("task", task.write("a.py", whole), {"--language", "pypy3"})["score"], 0);
}

TEST(FunctionProblems, ADriverCoversItsVariantsAndOtherLanguagesAreRefused) {
  const Skeleton task("function");
  const fs::path source =
      task.write("x.cc", "long long add(long long a, long long b) { return a + b; }");
  EXPECT_EQ(task.submit("task", source, {"--language", "cpp17"})["score"], 100);
  const Finished refused = task.run({"submit", "task", task.write("a.c", "int main() {}")});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("task takes no C"));
}

TEST(FunctionProblems, EditingTheDriverMakesTheAnswersAgain) {
  const Skeleton task("generator");
  const std::string right = "def add(a, b): return a + b\n";
  const auto driver = [](const std::string& call) {
    return Files{{"include/python3/main.py",
                  "import solution\na, b = map(int, input().split())\nprint(" + call + ")\n"}};
  };
  task.change(driver("solution.add(a, b)") + Files{{"solutions/accepted/sum.py", right}});
  EXPECT_EQ(task.result_of(right), "AC 100");
  task.change(driver("'sum', solution.add(a, b)"));
  EXPECT_EQ(task.result_of(right), "AC 100");
}

TEST(OutputOnly, EachFileIsCheckedAsItsTestsOutput) {
  const Skeleton task("output-only");
  const auto report = task.submit("task", task.write("Output01.txt",
                                                     "\xEF\xBB\xBF"
                                                     "42\r\n"));
  EXPECT_EQ(report["score"], 50);
  EXPECT_EQ(report["tests"][2]["message"], "no output_2.txt was handed in");
  EXPECT_THAT(task.run({"submit", "task", task.write("a.py", "print(1)")}).err,
              HasSubstr("a.py names no test"));
  task.write("both/1.out", "42");
  task.write("both/output_1.txt", "41");
  EXPECT_THAT(task.run({"submit", "task", "both"}).err, HasSubstr("both for the test 1"));
}

TEST(MultiPass, APassKnowsOnlyWhatTheCheckerPassesOn) {
  const Skeleton task("multi-pass");
  EXPECT_EQ(task.first_message("print('0')"), "in pass 2: expected the first pass's number");
  EXPECT_THAT(task.first_message("assert 'en' in input()\nprint(1)"), HasSubstr("in pass 2: exit"));
  task.change({{"checker.py", "import sys\nopen(sys.argv[3] + 'nextpass.in', 'w')\nsys.exit(42)"}});
  EXPECT_THAT(task.submit_python("pass")["message"], HasSubstr("more than 2 passes"));
}

TEST(Communication, TheManagerGivesAShareUnlessAProcessFails) {
  const Skeleton task("communication");
  const std::string start = "import sys, time\nfirst = sys.argv[1] == '0'\ngiven = input()\n";
  const std::string reply = "print(format(int(given), '012b') if first else int(given, 2))\n";
  EXPECT_EQ(task.result_of(start + reply), "WA 50");
  EXPECT_EQ(task.result_of(start + "assert first\n" + reply), "RTE 0");
  EXPECT_EQ(task.result_of("pass"), "WA 0");
  task.change(
      {{"problem.yaml",
        "title: T\ntime_limit: 300 ms\nmemory_limit: 256 MiB\nchecker: {source: manager.py, "
        "protocol: cms, interactive: true, processes: 2}\n"}});
  EXPECT_EQ(task.result_of(start + "while time.process_time() < 0.2: pass\n" + reply), "TLE 0");
}

TEST(Communication, PipesMayBePathsAndStandardOutputIsThenDropped) {
  const Skeleton task("communication");
  task.set(
      "checker: {source: manager.py, protocol: cms, interactive: true, processes: 2, pipes: "
      "paths}");
  const std::string source =
      "import sys\nprint('noise')\ngiven = open(sys.argv[1]).readline()\n"
      "print(format(int(given), 'b') if sys.argv[3] == '0' else int(given, 2), "
      "file=open(sys.argv[2], 'w'), flush=True)\n";
  for (const char* isolation : {"landlock", "auto"}) {
    task.write("config.yaml", std::string("isolation: ") + isolation + "\n");
    EXPECT_EQ(task.result_of(source), "AC 100") << isolation;
  }
}

TEST(Communication, AManagerThatWritesToAnEndedProcessStillEnds) {
  const Skeleton task("communication");
  task.change(
      {{"manager.py", "import sys\nopen(sys.argv[2], 'w').write('x' * 3000000)\nprint(0.25)"}});
  EXPECT_EQ(task.result_of("pass"), "WA 25");
}

TEST(Interactive, AnArrayThatNoMachineHoldsIsLackOfMemory) {
  const Skeleton task("interactive");
  const fs::path config = task.write(
      "large.yaml",
      R"(languages: {c: {compile: "/usr/bin/gcc -mcmodel=large -fno-pie -no-pie -o program {sources}"}})");
  const fs::path source = task.write("a.c", "volatile char a[1L << 42]; int main() { a[5] = 1; }");
  EXPECT_EQ(task.submit("task", source, {"--config", config})["verdict"], "MLE");
}

TEST(Interactive, PipesHoldAMebibyte) {
  const Skeleton task("interactive");
  task.change({{"interactor.py", "for _ in range(40000): print(input(), flush=True)\nexit(42)"},
               {"tests/1.in", "1"}});
  EXPECT_EQ(task.result_of("print('123456789\\n' * 40000, end='', flush=True)\n"
                           "for _ in range(40000): input()"),
            "AC 100");
}

TEST(CheckerScripts, BuildRunsOnceAndRunIsTheChecker) {
  const Skeleton task("tests");
  task.set("checker: {source: checker}");
  task.change({{"checker/build", "#!/bin/sh\r\ncp script run\r\n"},
               {"checker/script", "#!/bin/sh\ncmp -s - \"$2\" && exit 42\nexit 43\n"}});
  EXPECT_EQ(task.result_of("print(42)"), "WA 50");
  task.change({{"checker/build", "echo no compiler >&2; exit 1\n"}});
  EXPECT_THAT(task.submit_python("print(42)")["message"], HasSubstr("no compiler"));
  EXPECT_EQ(task.run({"submit", "task", task.write("run", "true"), "--language", "scripts"}).status,
            2);
}

TEST(Testlib, PartialVerdictsNeverPassAsRight) {
  const Skeleton task("tests");
  const std::string checker =
      "import sys\nword, code = open(sys.argv[2]).read().split('|')\n"
      "print(word, file=sys.stderr)\nsys.exit(int(code))\n";
  task.change({{"check.py", checker}, {"tests/all/a.in", "1\n"}, {"tests/all/a.ans", "1\n"}});
  const auto with = [&](const std::string& scores, const std::string& group) {
    task.set("checker: {source: check.py, protocol: testlib, scores: " + scores +
             "}\ngroups: [{name: all, score: 100, " + group + "}]");
  };
  with("true", "tests: [{name: a, points: 0}]");
  EXPECT_EQ(task.result_of("print('points 0|7')"), "WA 0");
  EXPECT_EQ(task.result_of("print('partially correct (0) x|0')"), "WA 0");
  EXPECT_EQ(task.result_of("print('partially correct (50) x|50')"), "JE 0");
  EXPECT_EQ(task.result_of("print('ok|0')"), "AC 100");
  with("percent", "scoring: sum, tests: [{name: a, points: 30}]");
  EXPECT_EQ(task.result_of("print('points 20|7')"), "WA 20");
}

TEST(StoredTests, AreFoundInFoldersAndReadFromUtf16) {
  const Skeleton task("tests");
  remove_tree(task.data() / "problems/task/tests");
  task.change({{"tests/easy/input1.txt", std::string("\xFF\xFE"
                                                     "1\0 \0"
                                                     "2\0\r\0\n\0",
                                                     12)},
               {"tests/easy/output1.txt", "3\n"},
               {"tests/hard/1.in", "5 5\n"},
               {"tests/hard/1.ans", "10\n"}});
  EXPECT_EQ(task.result_of("print(min(9, sum(map(int, input().split()))))"), "WA 50");
  task.change({{"tests/hard/2.in", "1 1\n"}});
  EXPECT_THAT(task.run({"verify", "task"}).err, HasSubstr("tests/hard/2.in has no answer"));
}

TEST(VerifyAdvice, FindsACheckerThatJunkBreaksAndTellsTheValidatorItsSubtask) {
  const Skeleton task("tests");
  task.set(
      "checker: {source: c.py}\nvalidator: v.py\n"
      "groups: [{name: all, score: 100, validator_flags: --most 9}]");
  task.change(
      {{"c.py", "import sys\nsys.exit(42 if int(input()) > 0 else 43)"},
       {"v.py", "import os, sys\nsys.exit(os.environ['SUBTASK'] + ' '.join(sys.argv[1:]))"}});
  const Finished verified = task.run({"verify", "task", "--strict"});
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.out,
              HasSubstr("Fault: a solution that prints an empty output would get JE"));
  EXPECT_THAT(verified.out, HasSubstr("all--most 9"));
}

TEST(VerifyAdvice, AOneDigitAnswerHasNoHalfToTryOnTheChecker) {
  const Skeleton task("tests");
  task.set("checker: {source: c.py}");
  task.change({{"c.py",
                "import sys\nanswer = open(sys.argv[2], 'rb').read().split()\n"
                "sys.exit(42 if sys.stdin.buffer.read().split() == answer else 43)"}});
  const Finished verified = task.run({"verify", "task"});
  EXPECT_THAT(verified.out, HasSubstr("Passed"));
  EXPECT_THAT(verified.out, ::testing::Not(HasSubstr("the checker accepts")));
}

TEST(VerifyAdvice, LowersALimitThatASlowSolutionGetsThrough) {
  const Skeleton task("tests");
  task.change({{"solutions/time_limit_exceeded/slow.py",
                "import time\na, b = map(int, input().split())\n"
                "while a == 20 and time.process_time() < 0.62: pass\nprint(a + b)"}});
  const auto result = task.run({"verify", "task", "--json"}).json();
  EXPECT_EQ(result["advised_time_limit_ms"], 400) << result["notes"];
}

}  // namespace
}  // namespace grader::testing
