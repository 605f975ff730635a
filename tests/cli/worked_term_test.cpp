#include "helpers.hpp"

namespace grader::testing {
namespace {

/// What is between the bars, or the commas.
std::vector<std::string> term_cells(std::string_view line, char separator) {
  std::vector<std::string> cells;
  for (const std::string_view cell : split(line, separator)) cells.emplace_back(trimmed(cell));
  return cells;
}

/// Words, of which one in double quotes may hold spaces.
Arguments term_command(std::string_view line) {
  Arguments words;
  bool is_quoted = false;
  for (const std::string_view part : split(line, '"')) {
    if (is_quoted) words.emplace_back(part);
    for (const std::string& word : words_of(is_quoted ? "" : part)) words.push_back(word);
    is_quoted = !is_quoted;
  }
  return words;
}

TEST(WorkedTerm, GivesTheGradesThatTheManualPrints) {
  const Grader grader;
  ASSERT_EQ(grader.run({"new", "sums"}).status, 0);
  const fs::path solutions = grader.data() / "problems/sums/solutions";
  grader.write("right.py", read_file(solutions / "accepted/sum.py"));
  grader.write("partly.py", read_file(solutions / "wrong_answer/floats.py"));
  std::string page = read_file(source_path("docs/rules.md"));
  page = page.substr(0, page.find("## Which work counts"));
  const std::size_t list = page.find("```csv\n") + 7;
  grader.write("class.csv", page.substr(list, page.find("```", list) - list));

  std::vector<std::vector<std::string>> table;
  for (const std::string_view line : split(page, '\n')) {
    if (line.starts_with("| ")) table.push_back(term_cells(line.substr(1), '|'));
    if (!line.starts_with("grader ")) continue;
    Arguments command = term_command(line.substr(7));
    if (command[0] == "submit") command.emplace_back("--no-explain");
    const Finished done = grader.run(command, {.folder = grader.folder()});
    ASSERT_EQ(done.status, line.find("partly.py") == line.npos ? 0 : 1) << line << done.err;
  }

  const Finished grades = grader.run({"grades", "cs101", "--csv"});
  EXPECT_EQ(grades.err, "");
  const auto rows = split(trimmed(grades.out), '\n');
  ASSERT_EQ(table.size(), 4);
  ASSERT_EQ(rows.size(), table.size());
  const auto headings = term_cells(rows[0], ',');
  for (std::size_t column = 0; table[0].at(column) != "why"; ++column) {
    const auto at = std::ranges::find(headings, table[0][column]) - headings.begin();
    for (std::size_t row = 1; row < rows.size(); ++row)
      EXPECT_EQ(term_cells(rows[row], ',').at(at), table[row][column]) << table[0][column];
  }
  EXPECT_EQ(grader.run({"grades", "cs101/pair", "--csv", "--section", "monday"}).out,
            "user,name,external_id,email,pair,total,sums,style,late_days,section\n"
            "ada,Ada King,,,26,26,18,8,1,Monday\nbob,Bob Stone,,,28,28,20,8,2,Monday\n");
  EXPECT_EQ(
      grader.run({"list", "--to", "cs101/lab1", "--section", "Wednesday", "--json"}).json()["user"],
      "cy");
}

}  // namespace
}  // namespace grader::testing
