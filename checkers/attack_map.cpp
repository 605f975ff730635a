#include <algorithm>
#include <cstdlib>
#include <optional>

#include "checkers/built_in.hpp"
#include "checkers/cursor.hpp"
#include "checkers/message.hpp"

namespace checkers {
namespace {

constexpr int map_side = 8;

using Map = std::vector<std::string>;

Map read_knights(Stream& stream) {
  InputWords input(stream);
  Map knights;
  for (int row = 1; row <= map_side; ++row) {
    const std::string line = input.word();
    if (line.size() != map_side || line.find_first_not_of(".K") != std::string::npos) {
      throw BadTask(text("row ", row, " of the input is ", in_quotes(line),
                         ", but must be 8 characters, each . or K"));
    }
    knights.push_back(line);
  }
  input.expect_end();
  return knights;
}

std::string square_name(int row, int column) {
  return text("row ", row + 1, ", column ", column + 1);
}

/// The row and column of the first knight that attacks the square.
std::optional<std::pair<int, int>> attacker_of(const Map& knights, int row, int column) {
  for (int r = std::max(row - 2, 0); r < std::min(row + 3, map_side); ++r) {
    for (int c = std::max(column - 2, 0); c < std::min(column + 3, map_side); ++c) {
      if (knights[r][c] == 'K' && std::abs((r - row) * (c - column)) == 2) return {{r, c}};
    }
  }
  return std::nullopt;
}

/// A line without its padding, but at most one byte more than a message shows.
std::string take_line(Cursor& output) {
  std::string line;
  for (; !output.at_line_end() && line.size() <= shown_bytes; output.skip()) {
    line += static_cast<char>(output.peek());
  }
  output.skip_while(is_padding);
  if (!output.at_line_end()) return line;
  if (output.peek() == '\n') output.skip();
  while (!line.empty() && is_padding(line.back())) line.pop_back();
  return line;
}

/// Fills `map`, or says why the output is not 8 lines of 8 characters.
std::optional<std::string> read_map(Cursor& output, Map& map) {
  for (int row = 0; row < map_side; ++row) {
    std::string line = take_line(output);
    if (line.empty() && output.only_blank_lines_left()) {
      return row == 0 ? "the output is empty; expected 8 rows"
                      : text("the output ends after ", count_of(row, "row"), "; expected 8");
    }
    if (line.size() != map_side) {
      return text("row ", row + 1, " is ", line.empty() ? "empty" : in_quotes(line),
                  "; expected 8 characters");
    }
    map.push_back(std::move(line));
  }
  if (output.only_blank_lines_left()) return std::nullopt;
  return text("expected 8 rows, but ", in_quotes(take_line(output)), " follows the last");
}

char right_square(const Map& knights, int row, int column) {
  if (knights[row][column] == 'K') return 'K';
  return attacker_of(knights, row, column) ? '*' : '.';
}

Square mark_of(char expected, char found) {
  if (expected == '*' && found == '.') return Square::missing;
  if (expected == '.' && found == '*') return Square::extra;
  return Square::wrong;
}

std::string explain_square(const Map& knights, int row, int column, char found) {
  const std::string expected(1, right_square(knights, row, column));
  std::string reason = "no knight attacks it";
  if (expected == "K") {
    reason = "a knight stands on it";
  } else if (const auto attacker = attacker_of(knights, row, column)) {
    reason = text("the knight at ", square_name(attacker->first, attacker->second), " attacks it");
  }
  return text(square_name(row, column), " is ", in_quotes({&found, 1}), " but should be ",
              in_quotes(expected), ": ", reason);
}

}  // namespace

Result check_attack_map(const Task& task) {
  const Map knights = read_knights(task.input);
  Cursor output(task.output);
  Map map;
  if (const auto fault = read_map(output, map)) return rejection(*fault);

  int wrong_squares = 0;
  std::string first;
  for (int row = 0; row < map_side; ++row) {
    for (int column = 0; column < map_side; ++column) {
      char& square = map[row][column];
      const char expected = right_square(knights, row, column);
      if (square == expected) continue;
      if (++wrong_squares == 1) first = explain_square(knights, row, column, square);
      square = static_cast<char>(mark_of(expected, square));
    }
  }
  if (wrong_squares == 0) return {true, "all 64 squares are right", {}};

  Marks marks;
  marks.board = Board{map_side, map_side, 1, 1, map, {}};
  add_legend(*marks.board, {{Square::piece, "knight"},
                            {Square::attacked, "attacked, and marked"},
                            {Square::missing, "attacked, but not marked"},
                            {Square::extra, "marked, but not attacked"},
                            {Square::wrong, "wrong character"}});
  if (wrong_squares > 1) first += text(" (", wrong_squares, " wrong squares)");
  return rejection(first, marks);
}

}  // namespace checkers
