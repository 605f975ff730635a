// Through the real binary and toolchains. `bench/run diagnosis` tries all of fixtures/.

#include <algorithm>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "catalog/config.hpp"
#include "catalog/diagnosis_rules.hpp"
#include "judge/build/toolchain.hpp"
#include "store/submissions.hpp"
#include "support/grader.hpp"

namespace grader::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

fs::path fixture(const fs::path& name) {
  return source_path("tests/diagnosis/fixtures/stats" / name);
}

/// Has the problem "stats" of the fixtures, with two stored tests.
class Diagnosing : public ::testing::Test {
 protected:
  Diagnosing() {
    grader.write("config.yaml", "diagnosis_time: 20 s\nsearch_time: 0 s\n");
    write("problem.yaml", R"(title: Statistics
time_limit: 300 ms
memory_limit: 64 MiB
groups: [{name: all, score: 100, tests: [1, 2]}]
samples: [{input: "3\n6 2 4\n", output: "12 2 4\n"}]
)");
    write("statement.md", "Sum, divisor and median.");
    write("tests/all/1.in", "4\n30 12 100 18\n");
    write("tests/all/1.ans", "160 2 18\n");
    write("tests/all/2.in", "3\n1000000000 1000000000 1000000000\n");
    write("tests/all/2.ans", "3000000000 1000000000 1000000000\n");
  }

  void write(const fs::path& name, std::string_view text) const {
    grader.write("data/problems/stats" / name, text);
  }

  json diagnosis_of(const fs::path& file) const {
    return grader.submit("stats", file)["diagnosis"];
  }

  /// "KIND at LINE" for the first finding.
  std::string first_of(const fs::path& file) const {
    const json found = diagnosis_of(file);
    if (found.empty()) return "nothing";
    return fmt::format("{} at {}", found[0]["kind"].get<std::string>(), found[0]["line"].dump());
  }

  Grader grader;
};

struct Labelled {
  std::string file;
  std::string language;
  std::string kind;
};

class FaultyProgram : public Diagnosing, public ::testing::WithParamInterface<Labelled> {};

TEST_P(FaultyProgram, GetsItsLineFirst) {
  const auto& [name, language, kind] = GetParam();
  if (!is_installed(load_config(source_path("config.yaml")).language(language))) GTEST_SKIP();
  const fs::path file = fixture("faulty/" + name);
  const std::string text = read_file(file);
  // A newer compiler may warn of another use of the same value.
  const std::size_t mark = __GNUC__ >= 14 ? text.find(" FAULT IN GCC 14\n") : std::string::npos;
  const auto line =
      1 + std::ranges::count(
              text.substr(0, mark != std::string::npos ? mark : text.find(" FAULT\n")), '\n');
  json found = diagnosis_of(file);
  // Only the line of a repair may come before it.
  if (found.size() > 1 && found[0]["line"] != line && found[0].contains("change") &&
      found[0]["kind"] != "printed_text")
    found.erase(0);
  ASSERT_FALSE(found.empty());
  EXPECT_EQ(found[0]["kind"], kind);
  EXPECT_EQ(found[0]["line"], line);
}

INSTANTIATE_TEST_SUITE_P(Corpus, FaultyProgram,
                         ::testing::Values(Labelled{"freed_early.c", "c", "pointer"},
                                           Labelled{"no_ampersand.c", "c", "format"},
                                           Labelled{"debug_line.c", "c", "extra_output"},
                                           Labelled{"int_sum.c", "c", "overflow"},
                                           Labelled{"ifstream.cpp", "cpp", "file"},
                                           Labelled{"crash_in_thread.py", "python3", "index"},
                                           Labelled{"prompt.py", "python3", "extra_output"},
                                           Labelled{"endless_recursion.py", "python3", "recursion"},
                                           Labelled{"imports_numpy.py", "python3", "import"},
                                           Labelled{"crash_in_thread.java", "java", "index"},
                                           Labelled{"endless_recursion.java", "java", "recursion"},
                                           Labelled{"divisor_not_set.c", "c", "unset"},
                                           Labelled{"with_capacity.rs", "rust", "index"},
                                           Labelled{"index_past_end.go", "go", "index"},
                                           Labelled{"line_missing.js", "javascript", "pointer"}),
                         [](const auto& each) { return replaced(each.param.file, ".", "_"); });

TEST_F(Diagnosing, AHarmlessWarningOrACaughtErrorIsNoFault) {
  for (const char* name : {"wrong/size_t_format.c", "wrong/prints_caught_error.py"}) {
    for (const json& cause : diagnosis_of(fixture(name))) EXPECT_EQ(cause["kind"], "repairable");
  }
}

TEST_F(Diagnosing, ASampleThatShowsTheSameFaultIsRecordedToo) {
  const json shown = diagnosis_of(fixture("faulty/index_past_end.py"));
  ASSERT_EQ(shown.size(), 2);
  EXPECT_EQ(shown[0]["change"], "for i in range(n):");
  Database database(grader.data() / "grader.db");
  const std::vector<Cause> stored = load_report(database, 1).diagnosis;
  ASSERT_EQ(stored.size(), 3);
  EXPECT_EQ(stored[1].basis, Cause::Basis::hidden);
  EXPECT_EQ(stored[2].basis, Cause::Basis::sample);
  EXPECT_EQ(stored[2].line, stored[1].line);
}

TEST_F(Diagnosing, TimeAndMemoryAreExplained) {
  const auto c_program = [&](std::string_view body) {
    return grader.write(
        "a.c",
        fmt::format(
            "#include <stdio.h>\n#include <stdlib.h>\nvolatile long x;\nint main() {{\n{}\n}}\n",
            body));
  };
  EXPECT_EQ(first_of(c_program("for (;;) x = x / 3 + 1;")), "computing at 5");
  EXPECT_EQ(first_of(c_program("int n;\nwhile (scanf(\"%d\", &n) != 0) {}")), "waiting at 6");
  EXPECT_EQ(first_of(grader.write("a.py", "n = 10**9\nsieve = [0] * n\n")), "heap at 2");
  EXPECT_THAT(diagnosis_of(fixture("faulty/endless_recursion.c")).dump(),
              HasSubstr(R"("kind":"recursion","line":12)"));
}

TEST_F(Diagnosing, AnotherLanguageIsPointedOut) {
  const json found = diagnosis_of(grader.write("pasted.c", "n = int(input())\nprint(n)\n"));
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0]["message"], "this looks like Python, but the chosen language is C17");
  EXPECT_TRUE(found[0]["file"].is_null() && found[0]["line"].is_null());
}

TEST_F(Diagnosing, ReportsShowTheLineInItsOwnFile) {
  grader.write("two/main.py", "import helper\nhelper.go()\n");
  grader.write("two/helper.py", "def go():\n    return 1 // 0 < 2\n");
  const std::string text = grader.run({"submit", "stats", "two"}).out;
  EXPECT_THAT(text, HasSubstr("helper.py:2: ZeroDivisionError"));
  EXPECT_THAT(text, HasSubstr("2 | return 1 // 0 < 2"));
  EXPECT_THAT(text, Not(HasSubstr("<string>")));
  EXPECT_THAT(grader.run({"report", "--html"}).out, HasSubstr(">    return 1 // 0 &lt; 2</mark>"));
}

TEST_F(Diagnosing, AForgedTraceNamesNoLineThatIsNotThere) {
  const json found = diagnosis_of(grader.write(
      "a.py",
      "import sys\nsys.exit('@trace heap\\t/etc/passwd:1\\tsolution.py:999\\t0x1 --help')\n"));
  ASSERT_EQ(found.size(), 1);
  EXPECT_TRUE(found[0]["line"].is_null());
}

TEST_F(Diagnosing, NoExplainDoesNotWait) {
  const json report = grader.submit("stats", fixture("faulty/misspelt.py"), {"--no-explain"});
  EXPECT_EQ(report["verdict"], "RTE");
  EXPECT_EQ(report["searching"], true);
  EXPECT_EQ(report["diagnosis"], json::array());
}

TEST_F(Diagnosing, NoTimeTurnsItOff) {
  grader.write("config.yaml", "diagnosis_time: 0 s\n");
  EXPECT_EQ(first_of(fixture("faulty/misspelt.py")), "nothing");
}

TEST_F(Diagnosing, AVerdictDoesNotWaitForARunOfTheDiagnosis) {
  write("problem.yaml",
        "title: T\ntime_limit: 20 s\nmemory_limit: 64 MiB\ngroups: [{name: all, score: 100, tests: "
        "[1, 2]}]\n");
  const Process daemon = grader.serve({"--workers", "1"});
  const fs::path stalls = grader.write(
      "stalls.py",
      "import os, time\n"
      "time.sleep(50 if 'GRADER_MEMORY_KIB' in os.environ else 0)\nraise ValueError\n");
  grader.submit("stats", stalls, {"--no-explain"});
  EXPECT_EQ(
      grader.submit("stats", grader.write("quiet.py", "print(1)\n"), {"--no-explain"})["verdict"],
      "WA");
  EXPECT_EQ(grader.run({"report", "1", "--json"}).json()["searching"], true);
}

TEST_F(Diagnosing, ANotebookIsRefusedUnderAnyName) {
  for (const char* name : {"a.ipynb", "a.py"}) {
    const Finished refused =
        grader.run({"submit", "stats", grader.write(name, R"({"cells": [], "nbformat": 4})")});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("export it as a Python script"));
  }
}

TEST(DiagnosisRules, EveryLanguageHasSome) {
  for (const Language& language : load_config(source_path("config.yaml")).languages) {
    const DiagnosisRules rules = load_diagnosis_rules(language);
    EXPECT_FALSE(rules.faults.empty() || rules.signs.empty()) << language.id;
  }
}

}  // namespace
}  // namespace grader::testing
