#include "base/text.hpp"
#include "harness.hpp"

namespace checkers::testing {
namespace {

/// Whether `wanted` more pooks fit from `row` on. `above` is the column of the pook in the row
/// before.
bool pooks_fit(int size, int wanted, int row = 0, unsigned columns = 0, int above = -2) {
  if (wanted == 0) return true;
  if (wanted > size - row) return false;
  for (int column = 0; column < size; ++column) {
    if ((columns >> column & 1) != 0 || std::abs(column - above) == 1) continue;
    if (pooks_fit(size, wanted - 1, row + 1, columns | 1U << column, column)) return true;
  }
  return pooks_fit(size, wanted, row + 1, columns);
}

TEST(Pooks, TheFormulaAgreesWithBruteForce) {
  for (int size = 1; size <= 12; ++size) {
    for (int count = 0; count <= size + 1; ++count) {
      const bool most = pooks_fit(size, count) && !pooks_fit(size, count + 1);
      EXPECT_EQ(check("pooks", {"1\n" + std::to_string(size), std::to_string(count)}).accepted,
                most)
          << count << " on " << size;
    }
  }
}

TEST(Pooks, AgreesWithANaiveCheckerOnRandomOutputsAndEdits) {
  Dice dice(6);
  int accepted = 0;
  for (int round = 0; round < 2000; ++round) {
    const int cases = 1 + dice.below(6);
    Case given{std::to_string(cases) + "\n"};
    Lines right;
    for (int index = 0; index < cases; ++index) {
      const int size = 1 + dice.below(dice.one_in(2) ? 6 : 1'000'000'000);
      right.push_back(std::to_string(size > 6 || pooks_fit(size, size) ? size : size - 1));
      given.input += std::to_string(size) + "\n";
      given.output += right.back() + dice.one_of({"\n", " ", "\r\n", "\t\n\n"});
    }
    if (!dice.one_in(4)) given.output = with_one_edit(given.output, "0123+-. \n", dice);
    const Result result = check("pooks", given);
    ASSERT_EQ(result.accepted, grader::words_of(given.output) == right) << given.output;
    accepted += result.accepted ? 1 : 0;
  }
  EXPECT_GT(accepted, 500);
  EXPECT_LT(accepted, 1500);
}

TEST(Pooks, NamesTheFirstWrongCase) {
  const std::string input = "3\n1\n3\n2\n";
  const Result result = check("pooks", {input, "1\n3\n2\n"});
  EXPECT_EQ(result.message, "case 2 (N = 3): expected 2, found 3");
  EXPECT_EQ(result.marks.wrong_case, (WrongCase{2, "N = 3", "2", "3"}));
  EXPECT_EQ(check("pooks", {input, "1 2"}).message,
            "case 3 (N = 2): expected 1, but the output ends");
  EXPECT_EQ(check("pooks", {input, "1.0"}).message, R"(case 1 (N = 1): expected 1, found "1.0")");
  EXPECT_EQ(check("pooks", {input, "1 2 1 \x1b"}).message,
            R"(expected 3 answers, but "\x1b" follows the last)");
}

TEST(Pooks, ABadInputIsNotTheOutputsFaultEvenAfterAWrongAnswer) {
  for (const char* input : {"", "0", "2 1", "2 1 0", "1 1 1", "2 1 1000000001"}) {
    EXPECT_THROW(check("pooks", {input, "7"}), BadTask) << input;
  }
}

TEST(Pooks, TakesAnInputAsAWindowsEditorSavesIt) {
  EXPECT_TRUE(check("pooks", {"\xEF\xBB\xBF 1\r\n3\r\n", "2"}).accepted);
}

}  // namespace
}  // namespace checkers::testing
