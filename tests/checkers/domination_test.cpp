#include <gmock/gmock.h>

#include "base/text.hpp"
#include "checkers/built_in.hpp"
#include "harness.hpp"

namespace checkers::testing {
namespace {

/// Row `row` of the construction, as digits without spaces.
std::string constructed_row(int size, int row) {
  const bool full = row % 5 == 2 || (size % 5 == 2 && row == size - 1);
  std::string digits(size, full ? '1' : '0');
  if (size % 5 == 1 && row == size - 3) {
    for (int column = 0; column < size; ++column) digits[column] = "0110"[column % 4];
    digits[size - 2] = '1';
  }
  return digits;
}

Lines constructed(int size) {
  Lines board;
  for (int row = 0; row < size; ++row) board.push_back(constructed_row(size, row));
  return board;
}

std::string spaced(const std::string& digits) {
  std::string line(2 * digits.size(), ' ');
  for (std::size_t column = 0; column < digits.size(); ++column) line[2 * column] = digits[column];
  line.back() = '\n';
  return line;
}

std::string usual_text(const Lines& board) {
  std::string output;
  for (const std::string& row : board) output += spaced(row);
  return output;
}

std::string oddly_spaced_text(const Lines& board, Dice& dice) {
  Lines lines;
  for (const std::string& row : board) {
    std::string& line = lines.emplace_back();
    for (const char digit : row) {
      if (dice.one_in(50)) line += dice.one_of(" \t");
      line += {digit, dice.one_in(80) ? '\t' : ' '};
    }
  }
  return with_any_line_ends(lines, dice);
}

bool naive_covered(const Lines& board, int row, int column) {
  const int size = static_cast<int>(board.size());
  for (int r = std::max(0, row - 2); r <= row + 2 && r < size; ++r) {
    for (int c = std::max(0, column - 2); c <= column + 2 && c < size; ++c) {
      const int distance = (r - row) * (r - row) + (c - column) * (c - column);
      if ((distance == 0 || distance == 5) && board[r][c] == '1') return true;
    }
  }
  return false;
}

/// The message that a board in good form should get.
std::string naive_message(const Lines& board) {
  const int size = static_cast<int>(board.size());
  int knights = 0;
  std::vector<int> bare;
  for (int square = 0; square < size * size; ++square) {
    knights += board[square / size][square % size] - '0';
    if (!naive_covered(board, square / size, square % size)) bare.push_back(square);
  }
  const std::string limit =
      "the limit for N = " + std::to_string(size) + " is " + std::to_string(size * (size + 3) / 5);
  if (5 * knights > size * (size + 3)) return std::to_string(knights) + " knights, but " + limit;
  if (bare.empty()) return std::to_string(knights) + " knights; " + limit;
  return "row " + std::to_string(bare[0] / size + 1) + ", column " +
         std::to_string(bare[0] % size + 1) + " is neither occupied nor attacked (" +
         grader::counted(bare.size(), "such square") + ")";
}

bool naive_accepts(std::size_t size, const std::string& output) {
  Lines board;
  for (const std::string& line : forgiven_lines(output)) {
    const Lines values = grader::words_of(line);
    board.push_back(grader::join(values, ""));
    if (line.find_first_not_of("01 \t") != std::string::npos) return false;
    if (values.size() != size || board.back().size() != size) return false;
  }
  return board.size() == size && naive_message(board).find("knights;") != std::string::npos;
}

/// The result, which must be the same with every instruction set.
Result check_board(std::size_t size, const std::string& output) {
  const Case given{std::to_string(size) + "\n", output};
  Result result = check("domination", given);
  for (const RowKernels& kernels : usable_row_kernels()) {
    const auto with = [&](const Task& task) { return check_domination_with(kernels, task); };
    expect_same(result, check_in_chunks(with, given, std::string::npos));
  }
  return result;
}

/// The construction, row by row, so that the large boards need not be built.
class ConstructedRows : public Stream {
 public:
  explicit ConstructedRows(int size) : size_(size) {
    for (const int row : {0, 2, size - 3, size - 1}) {
      kinds_.push_back(spaced(constructed_row(size, row)));
    }
  }

  std::string_view next() override {
    const int row = row_++;
    if (row >= size_) return {};
    return kinds_[row == size_ - 1 ? 3 : row == size_ - 3 ? 2 : row % 5 == 2 ? 1 : 0];
  }

 private:
  int size_;
  int row_ = 0;
  Lines kinds_;
};

TEST(Domination, TheConstructionPassesForEverySize) {
  for (int size = 8; size <= 2000; ++size) {
    const std::string input = std::to_string(size);
    ConstructedRows output(size);
    const Result result = check_domination({*stream_bytes(input), output});
    ASSERT_TRUE(result.accepted) << size << ": " << result.message;
  }
}

TEST(Domination, AgreesWithANaiveCheckerOnRandomBoardsInAnySpacing) {
  Dice dice(3);
  for (int round = 0; round < 80; ++round) {
    const int size = 8 + dice.below(100);
    const int rarity = 4 + dice.below(8);
    Lines board(size);
    for (int at = 0; at < size * size; ++at) board[at / size] += dice.one_in(rarity) ? '1' : '0';
    const Result result = check_board(size, usual_text(board));
    ASSERT_EQ(result.message, naive_message(board));
    expect_same(result, check_board(size, oddly_spaced_text(board, dice)));
  }
}

TEST(Domination, AgreesWithANaiveCheckerOnOneChangedSquare) {
  Dice dice(4);
  for (int round = 0; round < 200; ++round) {
    const int size = 8 + dice.below(64);
    Lines board = constructed(size);
    const int row = dice.one_in(2) ? 2 : dice.below(size);
    board[row][dice.below(size)] ^= 1;
    ASSERT_EQ(check_board(size, usual_text(board)).message, naive_message(board));
  }
}

TEST(Domination, AgreesWithANaiveCheckerOnOneChangedByte) {
  Dice dice(5);
  int accepted = 0;
  for (int round = 0; round < 400; ++round) {
    const Lines board = constructed(dice.one_in(2) ? 8 : 32 + dice.below(4));
    const std::string right = dice.one_in(2) ? usual_text(board) : oddly_spaced_text(board, dice);
    const std::string output = with_one_edit(right, "012! \t\r\n\v\xb0", dice);
    const Result result = check_board(board.size(), output);
    ASSERT_EQ(result.accepted, naive_accepts(board.size(), output)) << output << result.message;
    accepted += result.accepted ? 1 : 0;
  }
  EXPECT_GT(accepted, 20);
}

TEST(Domination, TheFormatOnlySampleIsRejectedForItsCount) {
  Lines board(8, "11111111");
  board[0] = board[7] = "01111110";
  board[3] = board[4] = "11100111";
  const Result result = check_board(8, usual_text(board));
  EXPECT_FALSE(result.accepted);
  EXPECT_EQ(result.message, "56 knights, but the limit for N = 8 is 17");
  EXPECT_EQ(result.marks.gauge, (Gauge{"knights", 56, 17}));
}

TEST(Domination, ShowsASmallAcceptedBoardAndAlwaysTheGauge) {
  const Marks small = check_board(8, usual_text(constructed(8))).marks;
  EXPECT_EQ(small.board.value_or(Board{}).rows.at(2), "KKKKKKKK");
  EXPECT_EQ(small.gauge, (Gauge{"knights", 16, 17}));
  const Marks large = check_board(20, usual_text(constructed(20))).marks;
  EXPECT_FALSE(large.board);
  EXPECT_EQ(large.gauge, (Gauge{"knights", 80, 92}));
}

TEST(Domination, ShowsAWindowAroundTheFirstBareSquareOfTheLargestBoard) {
  Lines board = constructed(2000);
  board[1002][1999] = '0';
  const Result result = check_in_chunks(check_domination, {"2000", usual_text(board)}, 65536);
  EXPECT_EQ(result.message,
            "row 1003, column 2000 is neither occupied nor attacked (1 such square)");
  const Board window = result.marks.board.value_or(Board{});
  EXPECT_EQ(window.top, 995);
  EXPECT_EQ(window.left, 1985);
  EXPECT_EQ(window.rows.at(8), "KKKKKKKKKKKKKKK?");
}

TEST(Domination, SaysWhatIsOutOfForm) {
  const std::string row = spaced("00000000");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"\n", "the output is empty; expected 8 rows"},
      {"-1\n", "the output is -1, but a placement exists for N = 8"},
      {row, "the output ends after 1 row; expected 8"},
      {row + "\r\n" + row, "row 2 has 0 values; expected 8"},
      {"0 1 0\r\n", "row 1 has 3 values; expected 8"},
      {"0 K", R"(row 1, column 2 is "K"; expected 0 or 1)"},
      {"0110", R"(row 1, column 1 is "0110"; expected 0 or 1, with spaces between the values)"},
      {"0 " + row, R"(row 1 should end after 8 values, but "0" follows)"},
      {usual_text(constructed(8)) + "done", R"(expected 8 rows, but "done" follows the last)"}};
  for (const auto& [output, message] : cases) EXPECT_EQ(check_board(8, output).message, message);
}

TEST(Domination, ABadInputIsNotTheOutputsFault) {
  for (const char* input : {"", "7", "2001", "8 8", "eight", "99999999999999999999"}) {
    EXPECT_THROW(check("domination", {input, ""}), BadTask) << input;
  }
}

}  // namespace
}  // namespace checkers::testing
