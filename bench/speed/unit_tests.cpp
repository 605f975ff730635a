#include "unit_tests.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/text.hpp"
#include "rush.hpp"

namespace grader::bench {
namespace {

constexpr std::string_view ledger_source = R"(
def median(values):
    ordered = sorted(values)
    return ordered[len(ordered) // 2]

class Ledger:
    def __init__(self): self.entries = []
    def add(self, amount):
        if amount < 0: raise ValueError("negative")
        self.entries.append(amount)
    def total(self): return sum(self.entries)
)";

/// Functions on lists, an object with several calls, and an exception, in turn.
std::string ledger_tests(int count) {
  std::string text = "import pytest\nfrom ledger import Ledger, median\n";
  for (int n = 0; n < count; ++n) {
    text += fmt::format("def test_{}():\n", n);
    if (n % 3 == 0) text += fmt::format("    assert median(list(range({}))) == {}\n", 2 * n + 1, n);
    if (n % 3 == 1) {
      text +=
          "    book = Ledger()\n    for n in range(5): book.add(n)\n    assert book.total() == "
          "10\n";
    }
    if (n % 3 == 2) text += "    with pytest.raises(ValueError): Ledger().add(-1)\n";
  }
  return text;
}

void against_pytest(int shown, int hidden) {
  const testing::Grader grader;
  grader.write("ledger/ledger.py", ledger_source);
  grader.write("ledger/test_ledger.py", ledger_tests(shown));
  if (hidden > 0) grader.write("ledger/test_hidden.py", ledger_tests(hidden));
  const fs::path folder = grader.folder() / "ledger";
  time_command(grader.command({"import", folder}));
  int version = 0;
  const auto submit = [&] {
    const fs::path file =
        grader.write("new.py", fmt::format("{}v = {}\n", ledger_source, ++version));
    return time_command(grader.command({"submit", "ledger", file})).milliseconds;
  };
  const auto plain = [&] {
    return time_command({"/usr/bin/python3", "-Bm", "pytest", "-q", folder}).milliseconds;
  };
  submit();
  compare({{fmt::format("pytest, {} shown and {} hidden tests", shown, hidden), plain},
           {"submit of a new solution to them", submit, "1.30x"}},
          5);
}

/// A project with 20 tests, and the shell command that builds and runs it plainly.
struct Project {
  std::string framework;
  std::string target;
  std::map<std::string, std::string> solution;
  std::string test_file;
  std::string heading;
  std::string each_test;  ///< With `#` for its number.
  std::string ending;
  std::string plain;
};

std::string tests_of(const Project& project) {
  std::string tests = project.heading;
  for (int n = 0; n < 20; ++n) tests += replaced(project.each_test, "#", std::to_string(n));
  return tests + project.ending;
}

/// Returns its folder.
fs::path import_project(const testing::Grader& grader, const Project& project) {
  grader.write("ledger/" + project.test_file, tests_of(project));
  for (const auto& [name, text] : project.solution) grader.write("ledger/" + name, text);
  fs::path folder = grader.folder() / "ledger";
  time_command(grader.command({"import", folder}));
  return folder;
}

double time_plain_build(const Project& project, const fs::path& folder, int code = 0) {
  return time_command({"/bin/sh", "-c", "cd \"$0\" && " + project.plain, folder}, "/dev/null", code)
      .milliseconds;
}

/// Every file of each solution is new, so the tests are compiled again with it.
void against_plain_build(const Project& project) {
  const testing::Grader grader;
  const fs::path folder = import_project(grader, project);
  int version = 0;
  const auto submit = [&] {
    for (const auto& [name, text] : project.solution)
      grader.write("new/" + name, fmt::format("{}// {}\n", text, ++version));
    return time_command(grader.command({"submit", "ledger", grader.folder() / "new"})).milliseconds;
  };
  compare({{project.framework + ", 20 tests: a plain build and run",
            [&] { return time_plain_build(project, folder); }},
           {"submit of a new solution to them", submit, project.target}},
          3);
}

/// In each solution, a wrong one has "n + 1" in place of "n + 0".
std::vector<Project> projects() {
  const std::map<std::string, std::string> in_cpp{
      {"ledger.h", "#include <vector>\nstd::vector<int> up_to(int n);\n"},
      {"ledger.cpp",
       "#include \"ledger.h\"\nstd::vector<int> up_to(int n) {\n  std::vector<int> all;\n"
       "  for (int i = 0; i < (n < 19 ? n : n + 0); ++i) all.push_back(i);\n  return all;\n}\n"}};
  const std::string compile = "g++ -std=gnu++20 ledger.cpp ledger_test.cpp ";
  // The plain build too takes the main from Debian's library.
  const bool is_third = fs::exists("/usr/include/catch2/catch_all.hpp");
  const std::map<std::string, std::string> in_java{
      {"Ledger.java",
       "class Ledger { static int twice(int n) { return n + (n < 19 ? n : n + 0); } }\n"}};
  const std::string each = "@Test public void case#() { assertEquals(# + #, Ledger.twice(#)); }\n";
  const std::string build =
      "export CLASSPATH=.:$(ls /usr/share/java/{} | tr '\\n' :) && javac *.java && java ";
  return {
      {"pytest",
       "1.30x",
       {{"ledger.py", "def up_to(n):\n    return list(range(n if n < 19 else n + 0))\n"}},
       "test_ledger.py",
       "from ledger import up_to\n",
       "def test_#():\n    assert len(up_to(#)) == #\n    assert up_to(#) != up_to(99)\n",
       "",
       "exec /usr/bin/python3 -Bm pytest -q"},
      {"GoogleTest", "0.60x", in_cpp, "ledger_test.cpp",
       "#include <gtest/gtest.h>\n#include \"ledger.h\"\n",
       "TEST(Ledger, Case#) { EXPECT_EQ(up_to(#).size(), #U); EXPECT_NE(up_to(#), up_to(99)); }\n",
       "", compile + "-lgtest_main -lgtest && ./a.out"},
      {"Catch2", "0.60x", in_cpp, "ledger_test.cpp",
       fmt::format("#include <catch2/{}.hpp>\n#include \"ledger.h\"\n",
                   is_third ? "catch_test_macros" : "catch"),
       "TEST_CASE(\"case #\") { CHECK(up_to(#).size() == #U); CHECK(up_to(#) != up_to(99)); }\n",
       "", compile + (is_third ? "-lCatch2Main -lCatch2" : "-lCatch2WithMain") + " && ./a.out"},
      {"JUnit 4", "1.30x", in_java, "LedgerTest.java",
       "import org.junit.Test;\nimport static org.junit.Assert.*;\n"
       "public class LedgerTest {\n",
       each, "}\n", replaced(build, "{}", "junit4.jar") + "org.junit.runner.JUnitCore LedgerTest"},
      {"JUnit 5", "1.30x", in_java, "LedgerTest.java",
       "import org.junit.jupiter.api.Test;\n"
       "import static org.junit.jupiter.api.Assertions.*;\nclass LedgerTest {\n",
       each, "}\n",
       replaced(build, "{}", "junit-[jp]*[a-z].jar") +
           "org.junit.platform.console.ConsoleLauncher -c LedgerTest"}};
}

}  // namespace

void unit_tests() {
  against_pytest(20, 0);
  against_pytest(150, 0);
  against_pytest(10, 20);
  for (const Project& project : projects()) {
    if (project.framework != "pytest") against_plain_build(project);
  }
}

Figure time_unit_test_rush(const std::string& framework, std::size_t count) {
  const std::vector<Project> all = projects();
  const Project& project = *std::ranges::find(all, framework, &Project::framework);
  const testing::Grader grader;
  grader.write("config.yaml", verdicts_only);
  import_project(grader, project);
  const char* const comment = framework == "pytest" ? "#" : "//";
  std::vector<RushedSolution> solutions(count);
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_wrong = i % 3 == 1;
    const fs::path handed_in = grader.folder() / "handed-in" / std::to_string(i);
    const fs::path plain = grader.folder() / "plain" / std::to_string(i);
    for (const auto& [name, text] : project.solution) {
      const std::string own =
          fmt::format("{}{} {}\n", is_wrong ? replaced(text, "n + 0", "n + 1") : text, comment, i);
      grader.write(handed_in / name, own);
      grader.write(plain / name, own);
    }
    grader.write(plain / project.test_file, tests_of(project));
    solutions[i] = {handed_in, is_wrong, 20, [&project, plain, is_wrong] {
                      time_plain_build(project, plain, is_wrong ? 1 : 0);
                    }};
  }
  return time_rush(grader, "ledger", solutions);
}

}  // namespace grader::bench
