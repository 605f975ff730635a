#include <gmock/gmock.h>

#include "base/text.hpp"
#include "harness.hpp"

namespace checkers::testing {
namespace {

Lines naive_attack_map(Lines board) {
  const std::vector<std::pair<int, int>> moves = {{1, 2},   {2, 1},   {2, -1}, {1, -2},
                                                  {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};
  for (int square = 0; square < 64; ++square) {
    if (board[square / 8][square % 8] != 'K') continue;
    for (const auto& [down, right] : moves) {
      const unsigned row = square / 8 + down;
      const unsigned column = square % 8 + right;
      if (row < 8 && column < 8 && board[row][column] == '.') board[row][column] = '*';
    }
  }
  return board;
}

Lines random_knights(Dice& dice) {
  const int rarity = 1 + dice.below(30);
  Lines board(8);
  for (int square = 0; square < 64; ++square) board[square / 8] += dice.one_in(rarity) ? 'K' : '.';
  return board;
}

Lines corner_knight() {
  Lines board(8, "........");
  board[0][0] = 'K';
  return board;
}

Result check_corner(const Lines& output) {
  return check("attack-map", {grader::join(corner_knight(), "\n"), grader::join(output, "\n")});
}

TEST(AttackMap, AgreesWithANaiveCheckerOnRandomOutputsAndEdits) {
  Dice dice(1);
  int accepted = 0;
  for (int round = 0; round < 2000; ++round) {
    const Lines board = random_knights(dice);
    const Lines right = naive_attack_map(board);
    std::string output = with_any_line_ends(right, dice);
    if (!dice.one_in(4)) output = with_one_edit(output, ".*Kk \t\r\n\xff", dice);
    const Result result = check("attack-map", {grader::join(board, "\n"), output});
    ASSERT_EQ(result.accepted, forgiven_lines(output) == right) << output << result.message;
    accepted += result.accepted ? 1 : 0;
  }
  EXPECT_THAT(accepted, ::testing::AllOf(::testing::Gt(500), ::testing::Lt(1500)));
}

TEST(AttackMap, NamesEveryChangedSquare) {
  Dice dice(2);
  for (int square = 0; square < 64; ++square) {
    const Lines board = random_knights(dice);
    Lines output = naive_attack_map(board);
    char& changed = output[square / 8][square % 8];
    changed = changed == '*' ? '.' : '*';
    EXPECT_THAT(
        check("attack-map", {grader::join(board, "\n"), grader::join(output, "\n")}).message,
        ::testing::StartsWith("row " + std::to_string(square / 8 + 1) + ", column " +
                              std::to_string(square % 8 + 1) + " is"));
  }
}

TEST(AttackMap, MarksMissingExtraAndWrongSquares) {
  Lines output = naive_attack_map(corner_knight());
  output[1] = ".......*";
  output[2] = ".*....k.";
  const Result result = check_corner(output);
  EXPECT_EQ(result.message,
            R"(row 2, column 3 is "." but should be "*": the knight at row 1, column 1 attacks it )"
            "(3 wrong squares)");
  const Board board = result.marks.board.value_or(Board{});
  EXPECT_THAT(board.rows, ::testing::IsSupersetOf({"K.......", "..?....!", ".*....x."}));
  EXPECT_EQ(board.legend.size(), 5);
}

TEST(AttackMap, SaysWhatIsOutOfForm) {
  EXPECT_EQ(check_corner({}).message, "the output is empty; expected 8 rows");
  EXPECT_EQ(check_corner(Lines(7, "........")).message, "the output ends after 7 rows; expected 8");
  EXPECT_EQ(check_corner(Lines(9, "........")).message,
            R"(expected 8 rows, but "........" follows the last)");
  EXPECT_EQ(check_corner({"", "K......."}).message, "row 1 is empty; expected 8 characters");
  EXPECT_EQ(check_corner({"K . ."}).message, R"(row 1 is "K . ."; expected 8 characters)");
}

TEST(AttackMap, ABadInputIsNotTheOutputsFault) {
  EXPECT_THROW(check("attack-map", {"K.......\n", ""}), BadTask);
  EXPECT_THROW(check("attack-map", {grader::join(Lines(8, "...*...."), "\n"), ""}), BadTask);
  EXPECT_THROW(check("attack-map", {grader::join(Lines(9, "........"), "\n"), ""}), BadTask);
}

}  // namespace
}  // namespace checkers::testing
