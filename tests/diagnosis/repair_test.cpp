// Through the real binary, sandbox and toolchains.

#include <algorithm>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "catalog/config.hpp"
#include "judge/build/toolchain.hpp"
#include "support/grader.hpp"

namespace grader::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

/// The problem "count" asks how many of the numbers after the first are at least 10.
class Repairing : public ::testing::Test {
 protected:
  Repairing() {
    grader.write("config.yaml",
                 fmt::format("diagnosis_time: 120 s\nsearch_time: 0 s\nproblems: [{}]\n",
                             source_path("tests/diagnosis/fixtures").string()));
    give("statement.md", "Count.");
    give("problem.yaml",
         "title: Count\ntime_limit: 300 ms\nmemory_limit: 64 MiB\nchecker: text\n"
         "groups: [{name: all, score: 100, tests: [1, 2, 3]}]\n");
    give_test(1, "3\n10 4 25\n", "Found: 2\n");
    give_test(2, "2\n9 1\n", "None\n");
    give_test(3, "4\n11 70 12 10\n", "Found: 4\n");
  }

  void give(const fs::path& name, std::string_view text) const {
    grader.write("data/problems/count" / name, text);
  }

  void give_test(int number, std::string_view input, std::string_view answer) const {
    give(fmt::format("tests/all/{}.in", number), input);
    give(fmt::format("tests/all/{}.ans", number), answer);
  }

  /// With a generator whose tests have no 10, and whose small inputs do.
  void give_weak_generator() const {
    fs::remove_all(grader.data() / "problems/count/tests");
    give("problem.yaml",
         "title: Count\ntime_limit: 2 s\nmemory_limit: 64 MiB\nchecker: text\n"
         "generator: generator.py\nvalidator: validator.py\nmain_solution: accepted/count.py\n"
         "groups: [{name: all, score: 100}]\n");
    give("solutions/accepted/count.py", right);
    give("validator.py", "import sys\nassert int(input()) == len(input().split())\n");
    give("generator.py", R"(import sys
if sys.argv[1] == "plan": print("all a 3 15 16\nall b 9\nall c 11")
if sys.argv[1] == "small": print("all ten 10\nall twelve 12")
if sys.argv[1] == "input": print(len(sys.argv) - 2); print(*sys.argv[2:])
)");
  }

  json causes_of(const std::string& text, const std::string& name = "a.py") const {
    const json report = grader.submit("count", grader.write(name, text));
    EXPECT_NE(report["verdict"], "AC");
    return report["diagnosis"];
  }

  /// "KIND at LINE: CHANGE" for the first cause.
  static std::string first_of(const json& causes) {
    if (causes.empty()) return "nothing";
    return fmt::format("{} at {}: {}", causes[0]["kind"].get<std::string>(),
                       causes[0]["line"].dump(), causes[0].value("change", "?"));
  }

  std::string found_in(std::string_view from, std::string_view to) const {
    return first_of(causes_of(replaced(right, from, to)));
  }

  const std::string right = R"(input()
count = 0
for word in input().split():
    if int(word) >= 10:
        count += 1
if count:
    print("Found:", count)
else:
    print("None")
)";
  Grader grader;
};

class LongProgram : public Repairing,
                    public ::testing::WithParamInterface<std::pair<const char*, const char*>> {};

TEST_P(LongProgram, GetsTheLineOfAWrongComparison) {
  const auto [language, name] = GetParam();
  if (!is_installed(load_config(source_path("config.yaml")).language(language))) GTEST_SKIP();
  const std::string text =
      read_file(source_path("tests/diagnosis/fixtures/marks/solutions/accepted") / name);
  const json causes =
      grader.submit("marks", grader.write(name, replaced(text, ">= 140", "> 140")))["diagnosis"];
  ASSERT_EQ(causes.size(), 1);
  EXPECT_EQ(causes[0]["kind"], "repairable");
  EXPECT_EQ(causes[0]["line"], 1 + std::ranges::count(text.substr(0, text.find(">= 140")), '\n'));
  EXPECT_EQ(causes[0]["mistake"], "a wrong comparison");
  EXPECT_THAT(causes[0].value("change", ""), HasSubstr("total >= 140"));
}

INSTANTIATE_TEST_SUITE_P(Languages, LongProgram,
                         ::testing::Values(std::pair("c", "marks.c"), std::pair("cpp", "marks.cpp"),
                                           std::pair("python3", "marks.py"),
                                           std::pair("java", "Marks.java")),
                         [](const auto& each) { return each.param.first; });

TEST_F(Repairing, WrongTextIsTracedToItsStatementThoughOtherLinesAreWrongToo) {
  EXPECT_EQ(first_of(causes_of(replaced(replaced(right, "Found", "Fuond"), "None", "none"))),
            "printed_text at 7: ?");
  EXPECT_EQ(first_of(causes_of(R"(#include <stdio.h>
int main() {
  int n, x, count = 0;
  for (scanf("%d", &n); n-- && scanf("%d", &x);) count += x >= 10;
  printf("Found");
  printf(": %.2f\n", 1.0 * count);
})",
                               "a.c")),
            "printed_text at 6: ?");
}

TEST_F(Repairing, AStatementThatPrintsAWrongValueOrIsReachedWronglyIsNotBlamed) {
  EXPECT_EQ(found_in("int(word) >= 10", "word.isalpha()"), "nothing");
  EXPECT_EQ(found_in("int(word) >= 10", "word.isdigit()"), "nothing");
}

TEST_F(Repairing, TheMessageHoldsNothingOfAHiddenTest) {
  give_test(1, "1\n31337\n", "Secret: 1\n");
  give_test(3, "1\n31338\n", "Secret: 1\n");
  const json causes = causes_of(right);
  ASSERT_EQ(first_of(causes), "printed_text at 7: ?");
  EXPECT_EQ(causes[0]["basis"], "hidden");
  EXPECT_THAT(causes.dump(), ::testing::Not(::testing::ContainsRegex("Secret|31337")));
}

TEST_F(Repairing, TwoLinesWithAnEqualClaimGetNone) {
  EXPECT_EQ(first_of(causes_of(R"(input()
low = 5
more = 6
count = sum(int(word) >= low + more for word in input().split())
print(f"Found: {count}" if count else "None")
)")),
            "nothing");
}

TEST_F(Repairing, ARepairMustPassTheTestsThatAreTooLargeToScreen) {
  std::string numbers = "50000\n";
  for (int i = 0; i < 50000; ++i) numbers += "100 ";
  give("problem.yaml",
       "title: Count\ntime_limit: 2 s\nmemory_limit: 64 MiB\nchecker: text\n"
       "groups: [{name: all, score: 100, tests: [1, 2, 3, 4]}]\n");
  give_test(4, numbers + "\n", "Found: 50000\n");
  EXPECT_EQ(found_in(">= 10", "> 10"), "repairable at 4: if int(word) >= 10:");
  EXPECT_EQ(found_in("split():\n    if int(word) >=", "split()[:7777]:\n    if int(word) >"),
            "nothing");
}

TEST_F(Repairing, ARepairMustPassFreshInputs) {
  give_weak_generator();
  // With 11 in place of 12 it passes the tests, but not the small input 10.
  EXPECT_EQ(found_in(">= 10", ">= 12"), "repairable at 4: if int(word) >= 10:");
}

TEST_F(Repairing, AnEndlessLoopKeepsItsOwnCauseAndGainsARepair) {
  const json causes = causes_of(R"(#include <stdio.h>
int main() {
  int n, x, count = 0;
  scanf("%d", &n);
  for (int i = 0; 1 <= n; i++) {
    if (scanf("%d", &x) == 1 && x >= 10) count++;
  }
  if (count) printf("Found: %d\n", count); else puts("None");
})",
                                "a.c");
  ASSERT_FALSE(causes.empty());
  EXPECT_THAT(first_of(causes), HasSubstr("at 5: for (int i = 0; "));
  EXPECT_TRUE(std::ranges::any_of(causes, [](const json& cause) {
    return cause["kind"] != "repairable";
  })) << causes;
}

TEST_F(Repairing, TheLineOfTheMistakeComesBeforeThatOfTheCrash) {
  const json causes = causes_of(R"(n = int(input())
words = input().split()
count = 0
for i in range(n + 1):
    count += int(words[i]) >= 10
print(f"Found: {count}" if count else "None")
)");
  ASSERT_EQ(causes.size(), 2);
  EXPECT_EQ(first_of(causes), "repairable at 4: for i in range(n):");
  EXPECT_EQ(causes[1]["kind"], "index");
  EXPECT_EQ(causes[1]["line"], 5);
}

TEST_F(Repairing, AMistakeThatIsMadeTwiceOnALineIsRepaired) {
  EXPECT_EQ(found_in("int(word) >= 10", "int(word) > 10 and -10 > -int(word)"),
            "repairable at 4: if int(word) >= 10 and -10 >= -int(word):");
}

TEST_F(Repairing, ASpaceWithinAPrintedValueIsNotTheStatementsText) {
  EXPECT_EQ(first_of(causes_of(R"(#include <stdio.h>
int main() {
  char text[] = "Found:    2";
  printf("%s\n", text);
})",
                               "a.c")),
            "nothing");
}

TEST_F(Repairing, JavaLeavesOutTheEditsThatDoNotCompile) {
  if (!is_installed(load_config(source_path("config.yaml")).language("java"))) GTEST_SKIP();
  // No other operator fits a text, so `label - count` is such an edit.
  const std::string text = R"(class Count {
  public static void main(String[] arguments) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    long count = 1;
    for (in.next(); in.hasNext(); ) count += in.nextInt() / 10 > 0 ? 1 : 0;
    String label = "Found: ";
    System.out.println(count > 0 ? label + count : "None");
  }
})";
  EXPECT_EQ(first_of(causes_of(text, "Count.java")), "repairable at 4: long count = 0;");
}

TEST_F(Repairing, OnlyTheAuthorsFileIsEditedBesideADriver) {
  give("include/python3/main.py", R"(from solution import counts
input()
count = sum(counts(int(word)) for word in input().split())
print(f"Found: {count}" if count else "None")
)");
  const json causes = causes_of("def counts(x):\n    return x > 10\n", "mine.py");
  ASSERT_EQ(first_of(causes), "repairable at 2: return x >= 10");
  EXPECT_EQ(causes[0]["file"], "mine.py");
}

TEST_F(Repairing, AFileSavedOnWindowsGetsTheSameLine) {
  const std::string text = "\xef\xbb\xbf# é\n" + replaced(right, ">=", ">");
  EXPECT_EQ(first_of(causes_of(replaced(text, "\n", "\r\n"))),
            "repairable at 5: if int(word) >= 10:");
}

TEST_F(Repairing, AProgramTooLongOrTooSlowGetsNoLine) {
  const std::string wrong = replaced(right, ">=", ">");
  EXPECT_EQ(first_of(causes_of(wrong + std::string(500, '\n'))), "nothing");
  EXPECT_EQ(first_of(causes_of(wrong + "for i in range(999999): pass\n")), "nothing");
}

TEST_F(Repairing, AProgramCannotForgeARepair) {
  EXPECT_EQ(first_of(causes_of(R"(import os
if "GRADER_EDITS" in os.environ:
    os.write(1, b"\x1e@99999\x1fx\x1d@end f\n" + b"Found: 2\n\x1d@end o\n" * 30)
)")),
            "nothing");
}

TEST_F(Repairing, MutantsShowWhereTheTestsAreWeak) {
  give_weak_generator();
  const Finished run = grader.run({"verify", "count", "--mutants", "--json"});
  ASSERT_EQ(run.status, 0) << run.out << run.err;
  const json mutants = run.json()["mutants"];
  EXPECT_GT(mutants["caught"], 3);
  ASSERT_EQ(mutants["survivors"].size(), 2) << mutants;
  const json first = mutants["survivors"][0];
  EXPECT_EQ(first["line"], 4);
  EXPECT_EQ(first["change"], "if int(word) > 10:");
  EXPECT_EQ(first["input"], "1\n10\n");
  EXPECT_THAT(grader.run({"verify", "count", "--mutants"}).out,
              HasSubstr("count.py:4: a wrong comparison passes every test"));
}

TEST_F(Repairing, MutantsNeedARightSolution) {
  const Finished refused = grader.run({"verify", "count", "--mutants"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("has no right solution to change"));
  give("solutions/accepted/count.py", right);
  const json mutants = grader.run({"verify", "count", "--mutants", "--json"}).json()["mutants"];
  EXPECT_GT(mutants["caught"], 3);
  EXPECT_EQ(mutants["survivors"], json::array());
}

}  // namespace
}  // namespace grader::testing
