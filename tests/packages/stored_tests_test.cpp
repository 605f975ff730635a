#include "base/files.hpp"
#include "base/text.hpp"
#include "packages.hpp"

namespace grader::testing {
namespace {

/// The example of docs/problems.md, with tests to go with it.
Files documented_problem() {
  const std::string page = read_file(source_path("docs/problems.md"));
  const std::size_t start = page.find("```yaml\ntitle: Twice") + 8;
  Files files = {{"problem.yaml", page.substr(start, page.find("```", start) - start)}};
  int number = 0;
  for (const char* test : {"small/example", "small/zero", "large/odd", "large/even"}) {
    files[fmt::format("tests/{}.in", test)] = std::to_string(++number);
    files[fmt::format("tests/{}.ans", test)] = std::to_string(2 * number);
  }
  return files;
}

TEST(StoredTests, TheDocumentedProblemIsGradedAndAnEditIsNoticed) {
  const Importer grader;
  const fs::path folder = write_files(grader.data() / "problems/task", documented_problem());
  EXPECT_EQ(grader.result_of(printing("2 * n if n != 3 else 0")), "WA 85");
  EXPECT_EQ(grader.result_of(printing("2 * n if n != 2 else 0")), "WA 0");
  write_file(folder / "tests/large/odd.ans", "0\r\n");
  EXPECT_EQ(grader.result_of(printing("2 * n if n != 3 else 0")), "AC 100");
}

TEST(StoredTests, MistakesAreNamed) {
  const Importer grader;
  const std::vector<std::array<const char*, 3>> cases = {
      {"zero", "one", "tests/small/one.in is missing"},
      {"zero", "example", "two tests are named example"},
      {"float_tolerance", "tolerance", "unknown flag"},
      {"title:", "generator: a.py\ntitle:", "not both"},
      {"title:", "checker: {name: tokens, interactive: true}\ntitle:", "needs a source"}};
  for (const auto& [from, to, message] : cases) {
    Files files = documented_problem();
    files["problem.yaml"] = replaced(files["problem.yaml"], from, to);
    write_files(grader.data() / "problems/task", files);
    EXPECT_THAT(grader.run({"problems", "task"}).err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace grader::testing
