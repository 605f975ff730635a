#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "catalog/arrangement.hpp"
#include "student.hpp"
#include "support/process.hpp"

namespace grader::testing {
namespace {

using ::testing::HasSubstr;
using LayoutFiles = std::map<std::string, std::string>;

const std::string says_right = "print('right')\n";
const std::string guarded_helper =
    "WORD = 'right'\nif __name__ == '__main__':\n    print('self')\n";

std::string java_main(const std::string& name, const std::string& word,
                      const std::string& more = "") {
  return fmt::format(
      "public class {} {{ {} public static void main(String[] a) {{ System.out.println({}); }} }}",
      name, more, word);
}

/// The files that could be run, then those that are built.
std::string arrangement_of(const std::string& language, const LayoutFiles& files) {
  static const Student student;
  static const Config config = load_config(source_path("config.yaml"), student.data());
  Program program{.name = "work", .language = language};
  for (const auto& [name, text] : files) program.files.push_back({name, text});
  const Arrangement found = arranged(config, {.id = "two-sum"}, program);
  std::string told = join(found.mains, " or ") + ":";
  for (const SourceFile& file : found.program.files) told += " " + file.name;
  return told;
}

/// The verdict, and the file that was run.
std::string ran(const nlohmann::json& report) {
  return told(report) + " " + report.value("main_file", "-");
}

fs::path zip_of_layout(const Student& student, const std::string& zip, const LayoutFiles& files) {
  fs::create_directories((student.folder() / zip).parent_path());
  const Finished zipped = run({"/usr/bin/python3", "-c", R"(import json, sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as out:
    for name, text in json.loads(sys.argv[2]).items(): out.writestr(name, text))",
                               student.folder() / zip, nlohmann::json(files).dump()});
  EXPECT_EQ(zipped.status, 0) << zipped.err;
  return student.folder() / zip;
}

void add_setting(const Student& student, const std::string& line) {
  const fs::path settings = student.data() / "problems/task/problem.yaml";
  write_file(settings, read_file(settings) + line + "\n");
}

TEST(Layouts, OwnTestsAreNotTheProgram) {
  for (const auto& [name, text] :
       LayoutFiles{{"test_adder.py", "import adder\nprint(adder.add(1, 2))"},
                   {"adder_test.py", "from adder import *\nprint(add(1, 2))"},
                   {"tests.py", "import adder\nif adder: assert adder.add(1, 2) == 3"},
                   {"tests/main.py", "import adder\nprint(1)"},
                   {"checks.py", "import pytest\nimport adder\ndef test_it(): pass"}}) {
    EXPECT_EQ(arrangement_of("python3", {{"adder.py", says_right}, {name, text}}),
              "adder.py: adder.py")
        << name;
  }
}

TEST(Layouts, AProgramMayBeNamedLikeATest) {
  EXPECT_EQ(arrangement_of("python3", {{"test.py", "import a\nprint(a.x)"}, {"a.py", "x = 1"}}),
            "test.py: a.py test.py");
  EXPECT_EQ(arrangement_of("java", {{"Prime.java", "class Prime {}"},
                                    {"PrimeTest.java", java_main("PrimeTest", "new Prime()")}}),
            "PrimeTest.java: Prime.java PrimeTest.java");
  EXPECT_EQ(arrangement_of("c", {{"test/a.c", c_doing("")}, {"test/a_test.c", "int is_prime;"}}),
            "test/a.c: a.c a_test.c");
}

TEST(Layouts, AHelpersSelfTestIsNotTheProgram) {
  EXPECT_EQ(arrangement_of("python3", {{"a.py", guarded_helper}, {"z.py", "import a\nx = a.f()"}}),
            "z.py: a.py z.py");
  EXPECT_EQ(arrangement_of("java", {{"A.java", java_main("A", "\"Z\"", "/* For Z. */")},
                                    {"M.java", "class M { A a; Z z; }"},
                                    {"Z.java", java_main("Z", "new M()")}}),
            "Z.java: A.java M.java Z.java");
  EXPECT_EQ(arrangement_of("c", {{"a.c", "int x;\n#ifdef TEST\nint main() {}\n#endif\n"},
                                 {"b.c", "// int main() {}\nint y;"},
                                 {"main.c", c_doing("")},
                                 {"old.c", c_doing("")}}),
            "main.c: a.c b.c main.c");
}

TEST(Layouts, OfTwoProgramsTheProblemsNameDecidesOrNothingDoes) {
  EXPECT_EQ(arrangement_of("python3", {{"gen.py", says_right}, {"src/two_sum.py", says_right}}),
            "src/two_sum.py: gen.py src/two_sum.py");
  EXPECT_EQ(
      arrangement_of("python3", {{"a.py", guarded_helper}, {"test.py", "import a\nprint(1)"}}),
      "a.py or test.py: a.py test.py");
}

TEST(Layouts, AnUnclearProgramIsRefusedAndNotStored) {
  const Student student;
  student.write("work/a.py", says_right);
  student.write("work/b.py", says_right);
  for (const char* command : {"submit", "run"}) {
    const Finished refused = student.run({command, "task", "work"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("a.py and b.py could each be the program; call the one to "
                                       "run main.py"));
  }
  student.write("work/main.py", says_right);
  EXPECT_THAT(student.run({"submit", "task", "work"}).out,
              HasSubstr("#1 · task · work (python3) · ran main.py"));
}

TEST(Layouts, PythonFindsItsPackagesFromAnyFolder) {
  const Student student;
  const std::string core = "from . import WORD\n";
  for (const std::string up : {"", "calc/", "hw 1.0/calc/"}) {
    EXPECT_EQ(
        ran(student.hand_in_folder({{up + "__init__.py", "WORD = 'right'"},
                                    {up + "core.py", core},
                                    {up + "__main__.py", "from .core import WORD\nprint(WORD)"}})),
        "AC " + up + "__main__.py");
  }
  const std::string main = "from src.calc import WORD\nprint(WORD)";
  for (const std::string name : {"app.py", "src/app.py"}) {
    EXPECT_EQ(
        ran(student.hand_in_folder({{"hw/" + name, main}, {"hw/src/calc.py", guarded_helper}})),
        "AC hw/" + name);
  }
  student.write("src/app.py", main);
  student.write("src/calc.py", guarded_helper);
  EXPECT_EQ(ran(student.submit("task", "src")), "AC app.py");
  EXPECT_EQ(ran(student.hand_in_folder(
                {{"hw/a.py", "print(open('word.txt').read())"}, {"hw/word.txt", "right"}})),
            "AC hw/a.py");
}

TEST(Layouts, CFindsItsHeadersAndLeavesItsTestsAlone) {
  EXPECT_EQ(ran(Student().hand_in_folder(
                {{"include/error.h", "int one(void);"},
                 {"include/lib/two.h", "enum { two = 2 };"},
                 {"src/one.c", "int one(void) { return 1; }"},
                 {"src/app.c", c_doing("if (one() + 1 != two) return 1;",
                                       "#include \"error.h\"\n#include <lib/two.h>")},
                 {"test_one.c", "int main(void) { return 3; }"},
                 {"tests/all.c", "#include <unity.h>"}})),
            "AC src/app.c");
}

TEST(Layouts, AHeaderMayHaveTheNameOfOneOfTheSystems) {
  EXPECT_EQ(
      ran(Student().hand_in_folder(
          {{"include/time.h", "#pragma once\nenum { noon = 12 };"},
           {"include/day.h", "#pragma once\nenum { hours = 24 };"},
           {"src/app.c",
            c_doing(
                "if (2 * noon != hours || time(0) < 0) return 1;",
                "#include <time.h>\n#include \"time.h\"\n#include <day.h>\n#include \"day.h\"")}})),
      "AC src/app.c");
}

TEST(Layouts, MavenRunsItsProgramAndNeitherAHelperNorATest) {
  if (!should_test("java")) GTEST_SKIP() << "Java is not installed";
  const std::string folder = "src/main/java/uni/";
  EXPECT_EQ(
      ran(Student().hand_in_folder(
          {{"pom.xml", "<project/>"},
           {folder + "Aid.java",
            "package uni; " + java_main("Aid", "1", "static String word = \"right\";")},
           {folder + "Shop.java", "package uni; " + java_main("Shop", "Aid.word")},
           {"src/test/java/uni/ShopTest.java",
            "package uni;\nimport org.junit.Test;\npublic class ShopTest { @Test void a() {} }"}})),
      "AC " + folder + "Shop.java");
}

TEST(Layouts, ADriverGetsTheSolutionWithoutItsFolderAndTests) {
  const Student student;
  student.write("data/problems/task/include/python3/main.py",
                "import solution\nprint(solution.WORD)");
  EXPECT_EQ(ran(student.hand_in_folder(
                {{"hw/words.py", guarded_helper}, {"hw/test_words.py", "import words\nprint(1)"}})),
            "AC -");
}

TEST(Layouts, AZipIsItsFilesWithoutLitter) {
  const Student student;
  const LayoutFiles files{
      {"hw/adder.py", says_right},     {"hw/test_adder.py", "import adder\nf()"},
      {"hw/#adder.py#", "f("},         {"hw/adder.py~", "f("},
      {"hw/.vscode/run.py", "f()"},    {"hw/.DS_Store", "x"},
      {"__MACOSX/hw/._adder.py", "x"}, {"hw/desktop.ini", "x"}};
  EXPECT_EQ(ran(student.submit("task", zip_of_layout(student, "Work.ZIP", files))),
            "AC hw/adder.py");
  const Finished refused = student.run({"submit", "task", student.write("no.zip", says_right)});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("not a zip"));
}

TEST(Layouts, AMissingFileIsNamedAndNothingIsStored) {
  const Student student;
  add_setting(student, "hand_in: [adder.py, doc/notes.md]");
  const auto refusal = [&] { return student.run({"submit", "task", "work"}).err; };
  student.write("work/hw/Adder.py", says_right);
  EXPECT_THAT(refusal(), HasSubstr("task needs adder.py (there is hw/Adder.py) and doc/notes.md;"));
  student.write("work/hw/adder.py", says_right);
  student.write("work/hw/doc/notes.md", "\n");
  EXPECT_THAT(refusal(), HasSubstr("task needs doc/notes.md (it is empty);"));
  student.write("work/hw/doc/notes.md", "Mine.");
  const nlohmann::json report = student.submit("task", "work");
  EXPECT_EQ(ran(report), "AC hw/adder.py");
  EXPECT_EQ(report["id"], 1);

  student.set({});
  add_setting(student, "hand_in: [adder.py]");
  EXPECT_EQ(ran(student.hand_in("adder (2).py", says_right)), "AC -");
  student.set({});
  add_setting(student, "hand_in: [report.pdf]");
  EXPECT_THAT(refusal(), HasSubstr("so never report.pdf"));
}

TEST(Layouts, ADownloadFollowsTheSameRules) {
  const Student student;
  add_setting(student, "hand_in: [notes.md]");
  const auto hand_in = [&](const std::string& who, LayoutFiles files) {
    if (who != "Dan Ek_4") files["hw/notes.md"] = "Mine.";
    zip_of_layout(student, "class/" + who + "_assignsubmission_file/work.zip", files);
  };
  hand_in("Ann Ek_1", {{"hw/adder.py", says_right}, {"hw/test_adder.py", "import adder\nf()"}});
  hand_in("Bob Ek_2", {{"hw/src/a.c", c_doing("", "#include \"a.h\"")}, {"hw/include/a.h", ";"}});
  hand_in("Cid Ek_3", {{"hw/a.py", says_right}, {"hw/b.py", says_right}});
  hand_in("Dan Ek_4", {{"hw/a.py", says_right}});
  const Finished graded = student.run({"submit", "task", "--class", "class"});
  EXPECT_THAT(graded.out + graded.err, ::testing::AllOf(HasSubstr("could each be the program"),
                                                        HasSubstr("needs notes.md")));
  std::set<std::string> results;
  for (const char* id : {"1", "2"})
    results.insert(ran(student.run({"report", id, "--json"}).json()));
  EXPECT_THAT(results, ::testing::ElementsAre(::testing::MatchesRegex("AC .*adder.py"),
                                              ::testing::MatchesRegex("AC .*src/a.c")));
  EXPECT_NE(student.run({"report", "3"}).status, 0);
}

}  // namespace
}  // namespace grader::testing
