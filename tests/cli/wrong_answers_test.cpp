#include <fmt/core.h>

#include "helpers.hpp"

namespace grader::testing {
namespace {

/// A plain folder with no sample. The answer is twice the input.
class PlainImport : public ::testing::Test {
 protected:
  PlainImport() {
    grader.write("config.yaml", "diagnosis_time: 20 s\nsearch_time: 0 s\n");
    for (const auto& [name, value] : {std::pair("a", 4000), {"b", 2}, {"c", 70}}) {
      grader.write(fmt::format("twice/{}.in", name), fmt::format("{}\n", value));
      grader.write(fmt::format("twice/{}.out", name), fmt::format("{}\n", 2 * value));
    }
  }

  json submit(const std::string& source) const {
    return grader.submit("twice", grader.write("mine.py", source));
  }

  Grader grader;
  const std::string with_prompt = "n = int(input('Enter n: '))\nprint(2 * n)\n";
  const std::string with_label = "n = int(input('Enter n: '))\nprint('Twice', n, 'is', 2 * n)\n";
};

TEST_F(PlainImport, ShowsItsSmallestTestWhichStillEarnsItsShare) {
  EXPECT_THAT(grader.run({"import", "twice"}).out, HasSubstr("students see the smallest, b.in"));
  const json tests = submit("print(4)")["tests"];
  EXPECT_EQ(tests[0]["name"], "b");
  EXPECT_EQ(tests[0]["sample"], true);
  EXPECT_EQ(tests[1]["sample"], false);
  EXPECT_NEAR(grader.run({"report", "--json"}).json()["score"].get<double>(), 33.33, 0.01);
}

TEST_F(PlainImport, APromptAndALabelAreExplainedAndDiagnosed) {
  grader.run({"import", "twice"});
  const json evidence = submit(with_prompt)["tests"][0]["evidence"];
  EXPECT_EQ(evidence["expected"], "4\n");
  EXPECT_EQ(evidence["difference"]["summary"], "right, but with a prompt before it");
  EXPECT_THAT(grader.run({"report"}).out, HasSubstr("  Input    Expected    Output\n"
                                                    "  2        4           Enter n: 4\n"
                                                    "           ^           ^^^^^\n"));
  const json cause = submit(with_label)["diagnosis"][0];
  EXPECT_EQ(cause["kind"], "extra_output");
  EXPECT_EQ(cause["line"], 2);
}

TEST_F(PlainImport, IgnoresPromptsIfAskedAndKeepsToThatInANewVersion) {
  grader.run({"import", "twice", "--ignore-prompts"});
  EXPECT_THAT(grader.run({"import", "twice", "--replace"}).out, HasSubstr("prompts are ignored"));
  EXPECT_EQ(submit(with_prompt)["verdict"], "AC");
  EXPECT_EQ(submit("print('Guess: 8000 140 4')")["score"], 0);
  EXPECT_EQ(submit(with_label)["diagnosis"][0]["line"], 2);
}

TEST_F(PlainImport, ATracebackKeepsTheAuthorsFramesAndItsEnd) {
  grader.run({"import", "twice"});
  const std::string source =
      "import json, sys\nprint('noise\\n' * 900, file=sys.stderr)\njson.loads('{')\n";
  const std::string report = grader.run({"submit", "twice", grader.write("mine.py", source)}).out;
  EXPECT_THAT(report, HasSubstr("line 3, in <module>"));
  EXPECT_THAT(report, Not(HasSubstr("/usr/")));
  const std::string trial = grader.run({"run", "twice", "mine.py"}).out;
  EXPECT_THAT(trial, HasSubstr("Expecting property name"));
  EXPECT_EQ(trial.find("Expecting property name"), trial.rfind("Expecting property name"));
}

/// Loose files, with no problem. The task is the largest of three numbers.
class LooseFiles : public ::testing::Test {
 protected:
  LooseFiles() {
    grader.write("config.yaml", "diagnosis_time: 20 s\n");
    grader.write("right.py", "print(max(map(int, input().split())))\n");
    grader.write("wrong.py", "print(max(0, *map(int, input().split())))\n");
    grader.write("crash.py", "a = sorted(map(int, input().split()))\nprint(a[3])\n");
    grader.write("gen.py",
                 "import sys\nseed = int(sys.argv[1])\n"
                 "print(*((-1, -2, -3) if seed == 3 else (-100, -200, -300) if seed == 2 else "
                 "(seed, 1, 2)))\n");
  }

  Grader grader;
};

TEST_F(LooseFiles, RunUsesThePairsBesideTheFile) {
  EXPECT_THAT(grader.run({"run", "right.py"}).err, HasSubstr("no tests lie beside right.py"));
  grader.write("1.in",
               "\xEF\xBB\xBF"
               "1 5 2\r\n");
  grader.write("1.out", "5");
  grader.write("tests/2.in", "-4 -2 -3\n");
  grader.write("tests/2.ans", "-2\n");
  grader.write("3.in", "1 1 1\n");
  const Finished right = grader.run({"run", "right.py"});
  EXPECT_EQ(right.status, 0) << right.err;
  EXPECT_THAT(right.out, HasSubstr("It passes 2 of 2 tests."));
  EXPECT_THAT(right.err, HasSubstr("3.in is left out: it has no answer"));

  const Finished wrong = grader.run({"run", "wrong.py", "--json"});
  EXPECT_EQ(wrong.status, 1);
  EXPECT_EQ(wrong.json()["tests"][1]["evidence"]["expected"], "-2\n");
  EXPECT_THAT(grader.run({"run", "crash.py"}).out, HasSubstr("crash.py:2: "));
  EXPECT_THAT(grader.run({"run", "crash.py", "--input", "3.in"}).out, HasSubstr("crash.py:2: "));
  EXPECT_THAT(grader.run({"run", "pooks"}).err, HasSubstr("pooks is a problem; name a FILE"));
  EXPECT_FALSE(fs::exists(grader.data() / "grader.db"));
}

TEST_F(LooseFiles, EachProgramOfAContestGetsItsOwnTests) {
  for (const std::string name : {"a", "b"}) {
    grader.write(name + ".py", fmt::format("print('{}')\n", name));
    grader.write(name + "1.in", "\n");
    grader.write(name + "1.out", name);
  }
  EXPECT_THAT(grader.run({"run", "b.py"}).out, HasSubstr("It passes 1 of 1 test."));
}

TEST_F(LooseFiles, StressShowsTheShortestFailingInputWithItsSeedAndADiagnosis) {
  const auto stress = [&](const std::string& file, const std::string& generator = "gen.py") {
    return grader.run({"stress", file, "--against", "right.py", "--gen", generator, "--time",
                       file == "right.py" ? "1s" : "60s", "--json"});
  };
  const Finished wrong = stress("wrong.py");
  EXPECT_EQ(wrong.status, 1) << wrong.err;
  EXPECT_EQ(wrong.json()["input"], "-1 -2 -3\n");
  EXPECT_EQ(wrong.json()["expected"], "-1\n");
  EXPECT_EQ(wrong.json()["arguments"], json({"3"}));
  EXPECT_EQ(stress("crash.py").json()["diagnosis"][0]["line"], 2);
  EXPECT_EQ(stress("right.py").status, 0);

  const Finished broken = stress("right.py", "crash.py");
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.err, HasSubstr("crash.py: `generator "));
  EXPECT_THAT(grader.run({"stress", "wrong.py", "--gen", "gen.py"}).err, HasSubstr("--against"));
}

}  // namespace
}  // namespace grader::testing
