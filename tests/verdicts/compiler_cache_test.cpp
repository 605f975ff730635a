// The compilers' caches: when they are made, how they are kept, and that they change no meaning.

#include <random>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"
#include "judge/judge.hpp"
#include "judge/run/execution.hpp"
#include "student.hpp"

namespace grader::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

/// A language whose build prints what its cache holds.
std::string language_with_cache(std::string_view make, bool required) {
  return fmt::format(R"(languages: {{shell: {{name: Shell, extensions: .sh, version: /bin/echo 1,
      compile: [/bin/sh, -c, 'cat /dev/null "$@"; echo spoilt 2>/dev/null >> "$1"; true', sh,
                "{{compiler_cache}}"],
      run: "/bin/sh {{main}}",
      compiler_cache: {{make: [/bin/sh, -c, "{}"], flags: "{{cache}}/note", required: {}}}}}}})",
                     make, required);
}

std::string log_of_a_new_script(const Student& student) {
  static int count = 0;
  const nlohmann::json report = student.hand_in("a.sh", fmt::format("echo right # {}", ++count));
  return told(report) + " " + report["compile"].value("log", "");
}

std::vector<fs::path> caches_of(const Student& student, const std::string& language) {
  std::vector<fs::path> folders;
  std::error_code missing;
  for (const auto& entry :
       fs::directory_iterator(student.data() / "compiler-caches" / language, missing)) {
    if (entry.is_directory()) folders.push_back(entry);
  }
  return folders;
}

TEST(CompilerCache, TheFirstBuildGoesWithoutAndHasItMade) {
  const Student student;
  const std::string language = language_with_cache("echo made > note", false);
  student.configure("header_cache: 0 MiB\n" + language);
  EXPECT_EQ(log_of_a_new_script(student), "AC ");
  EXPECT_FALSE(fs::exists(student.data() / "compiler-caches"));
  student.configure("header_cache: 1 GiB\n" + language);
  EXPECT_EQ(log_of_a_new_script(student), "AC ");
  ASSERT_TRUE(
      eventually([&] { return caches_of(student, "shell").size() == 1; }, std::chrono::minutes(8)));
  EXPECT_EQ(log_of_a_new_script(student), "AC made\n");
}

TEST(CompilerCache, NoBuildCanChangeItAndADamagedOneIsMadeAgain) {
  const Student student;
  student.configure(language_with_cache("echo made > note", true));
  EXPECT_EQ(log_of_a_new_script(student), "AC made\n");
  const fs::path note = caches_of(student, "shell").at(0) / "note";
  EXPECT_EQ(read_file(note), "made\n");
  write_file(note, "ma");
  EXPECT_EQ(log_of_a_new_script(student), "AC made\n");
}

TEST(CompilerCache, ALanguageKeepsOnlyItsLatest) {
  const Student student;
  for (const std::string word : {"first", "second"}) {
    student.configure(language_with_cache("echo " + word + " > note", true));
    EXPECT_EQ(log_of_a_new_script(student), "AC " + word + "\n");
    EXPECT_EQ(caches_of(student, "shell").size(), 1);
  }
}

TEST(CompilerCache, ARequiredOneThatCannotBeMadeIsTheJudgesFault) {
  const Student student;
  student.configure(language_with_cache("exit 1", true));
  EXPECT_THAT(log_of_a_new_script(student), StartsWith("JE: cannot precompile"));
}

/// Builds and runs sources under one setting of the languages.
class ConfiguredJudge {
 public:
  explicit ConfiguredJudge(const std::string& languages) {
    student.configure("limits: {compile: {time: 300 s}}\nlanguages: " + languages);
    config_ = load_config(student.folder() / "config.yaml", student.data());
    fs::create_directories(config_.data);
    judge_ = std::make_unique<Judge>(config_);
  }

  /// The compiler's log, and then all that the program prints.
  std::string outcome_of(const std::string& language, const std::string& source) {
    const std::string name = "a" + config_.language(language).extensions.front();
    const Build build =
        judge_->builder.build({.name = name, .language = language, .files = {{name, source}}});
    if (!build.succeeded) return "CE " + build.log;
    const RunResult run = run_fairly(*judge_, request_for(build, config_.helper_limits));
    return fmt::format("ran {} {} {}", build.log, run.output.read(), run.outcome.errors);
  }

  Student student;

 private:
  Config config_;
  std::unique_ptr<Judge> judge_;
};

struct Snippet {
  std::string import;
  std::string statement;  ///< # stands for a number.
};

/// Three of the snippets in `frame`. With `forgetful`, the first one's import is missing.
std::string source_from(std::vector<Snippet> snippets, std::string_view frame, bool forgetful,
                        std::mt19937& random) {
  std::ranges::shuffle(snippets, random);
  std::string imports;
  std::string statements;
  for (std::size_t i = 0; i < 3; ++i) {
    if (i > 0 || !forgetful) imports += snippets[i].import + "\n";
    statements += replaced(snippets[i].statement, "#", std::to_string(random() % 90 + 2)) + "\n";
  }
  return replaced(replaced(frame, "IMPORTS", imports), "STATEMENTS", statements);
}

void expect_the_same(ConfiguredJudge& with, ConfiguredJudge& without, const std::string& language,
                     const std::vector<Snippet>& snippets, std::string_view frame) {
  std::mt19937 random(20);
  for (const bool forgetful : {false, true, false}) {
    const std::string source = source_from(snippets, frame, forgetful, random);
    const std::string plain = without.outcome_of(language, source);
    EXPECT_THAT(plain, StartsWith(forgetful ? "CE " : "ran ")) << source;
    EXPECT_EQ(with.outcome_of(language, source), plain) << source;
  }
  EXPECT_EQ(caches_of(with.student, language).size(), 1);
  EXPECT_TRUE(caches_of(without.student, language).empty());
}

TEST(CompilerCache, JavaBuildsAndBehavesTheSameWithIt) {
  if (!should_test("java")) GTEST_SKIP() << "java is not installed";
  ConfiguredJudge with("{}");
  ConfiguredJudge without("{java: {compiler_cache: off}}");
  ASSERT_EQ(with.student.run({"precompile", "java"}).out, "java: the compiler's cache is made\n");
  expect_the_same(
      with, without, "java",
      {{"import java.math.BigInteger;", "say(BigInteger.TEN.pow(#));"},
       {"import java.util.TreeSet;", "TreeSet raw = new TreeSet(); raw.add(#); say(raw);"},
       {"import java.util.stream.IntStream;", "say(IntStream.range(0, #).map(n -> n * n).sum());"},
       {"import java.time.Duration;", "say(\"é\" + Duration.ofMinutes(#));"},
       {"import java.util.BitSet;", "say(new BitSet() {{ set(1, #); }}.cardinality());"}},
      "IMPORTS class A { static void say(Object it) { System.out.println(it); }\n"
      "public static void main(String[] a) { STATEMENTS } }");

  // The JVM would pass over an archive that it cannot use, and say nothing.
  with.student.configure(
      "languages: {java: {compiler_cache: {flags: "
      "'-J-XX:SharedArchiveFile={cache}/javac.jsa -J-Xlog:cds'}}}");
  EXPECT_THAT(with.student.hand_in("B.java", "class B {}")["compile"].value("log", ""),
              HasSubstr("Mapped dynamic region"));
}

TEST(CompilerCache, GoBuildsAndBehavesTheSameWithIt) {
  if (!should_test("go")) GTEST_SKIP() << "go is not installed";
  // Go 1.19 needs none, but can use one. The cache lacks encoding/hex and hash/crc32.
  ConfiguredJudge with("{go: {compiler_cache: {unless: []}}}");
  ConfiguredJudge without("{go: {compiler_cache: off}}");
  expect_the_same(with, without, "go",
                  {{"import \"strings\"", "println(strings.Repeat(\"é\", #))"},
                   {"import \"sort\"", "println(sort.SearchInts([]int{9, 40, 70}, #))"},
                   {"import \"math/big\"", "println(big.NewInt(0).MulRange(1, #).String())"},
                   {"import \"encoding/hex\"", "println(hex.EncodeToString([]byte{#}))"},
                   {"import \"hash/crc32\"", "println(crc32.ChecksumIEEE([]byte{#}))"}},
                  "package main\nIMPORTS func main() {\nSTATEMENTS}");

  // With -v, Go names each package that it compiles.
  with.student.configure(
      "languages: {go: {compiler_cache: {unless: [], flags: '-v -pkgdir={cache}'}}}");
  const nlohmann::json report = with.student.hand_in(
      "b.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"right\") }");
  EXPECT_EQ(report["compile"]["log"], "command-line-arguments\n");
}

}  // namespace
}  // namespace grader::testing
