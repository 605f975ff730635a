#include <algorithm>
#include <array>
#include <optional>

#include "checkers/built_in.hpp"
#include "checkers/cursor.hpp"
#include "checkers/message.hpp"

namespace checkers {
namespace {

constexpr int smallest_board = 8;
constexpr int largest_board = 2000;
constexpr int window_side = 16;
static_assert(largest_board <= BitRow::word_count * BitRow::word_bits);

/// Where the knights stand. Rows and columns count from 0.
class Placement {
 public:
  Placement(int size, const RowKernels& kernels) : size_(size), kernels_(kernels), rows_(size + 4) {
    for (int column = 0; column < size; ++column) squares_.set(column);
  }

  int size() const { return size_; }
  const RowKernels& kernels() const { return kernels_; }
  BitRow& row(int index) { return rows_[index + 2]; }
  const BitRow& row(int index) const { return rows_[index + 2]; }

  /// Sets `bare` to the row's squares that are neither occupied nor attacked. True if it has any.
  bool find_bare(int index, BitRow& bare) const {
    return kernels_.find_bare(&rows_[index], squares_, bare);
  }

 private:
  int size_;
  const RowKernels& kernels_;
  std::vector<BitRow> rows_;  ///< With two empty rows above the board and two below.
  BitRow squares_;
};

/// Reads the output into a Placement. Each step returns what is out of form, if anything is.
class PlacementReader {
 public:
  using Fault = std::optional<std::string>;

  PlacementReader(Stream& output, Placement& placement)
      : output_(output), placement_(placement), size_(placement.size()) {}

  Fault read() {
    for (row_ = 0; row_ < size_; ++row_) {
      if (Fault fault = read_row()) return fault;
    }
    if (output_.only_blank_lines_left()) return std::nullopt;
    return text("expected ", size_, " rows, but ", in_quotes(take_stray()), " follows the last");
  }

 private:
  Fault read_row() {
    column_ = 0;
    while (column_ < size_) {
      output_.skip_while([](int byte) { return byte == ' ' || byte == '\t'; });
      if (column_ % BitRow::word_bits == 0 && (read_blocks() || read_last_block())) continue;
      if (Fault fault = read_value()) return fault;
    }
    output_.skip_while(is_padding);
    if (!output_.at_line_end()) {
      return text("row ", row_ + 1, " should end after ", size_, " values, but ",
                  in_quotes(take_stray()), " follows");
    }
    if (output_.peek() == '\n') output_.skip();
    return std::nullopt;
  }

  /// The quick path: as many whole words as lie ahead in the usual spacing.
  bool read_blocks() {
    const std::string_view ahead = output_.ahead();
    const std::size_t most =
        std::min(ahead.size() / block_bytes, (size_ - column_) / BitRow::word_bits);
    std::uint32_t* const words = placement_.row(row_).words() + column_ / BitRow::word_bits;
    const std::size_t parsed = placement_.kernels().parse_blocks(ahead.data(), most, words);
    output_.skip(parsed * block_bytes);
    column_ += static_cast<int>(parsed * BitRow::word_bits);
    return parsed > 0;
  }

  /// The same for the values at the end of a row that do not fill a word.
  bool read_last_block() {
    const std::string_view ahead = output_.ahead();
    const std::size_t length = 2 * static_cast<std::size_t>(size_ - column_) - 1;
    if (length >= block_bytes || ahead.size() <= length || !is_space(ahead[length])) return false;
    std::array<char, block_bytes> block{};
    for (std::size_t at = 0; at < block_bytes; ++at) block[at] = at % 2 == 0 ? '0' : ' ';
    ahead.copy(block.data(), length);
    std::uint32_t* const word = placement_.row(row_).words() + column_ / BitRow::word_bits;
    if (placement_.kernels().parse_blocks(block.data(), 1, word) == 0) return false;
    output_.skip(length);
    column_ = size_;
    return true;
  }

  /// The general path: one value, in any spacing.
  Fault read_value() {
    const int value = output_.peek();
    if (value != '0' && value != '1') return explain_missing_value();
    output_.skip();
    if (!is_space(output_.peek()) && output_.peek() != Cursor::end) {
      return explain_bad_value(static_cast<char>(value) + output_.take_word());
    }
    if (value == '1') placement_.row(row_).set(column_);
    ++column_;
    return std::nullopt;
  }

  std::string explain_missing_value() {
    if (output_.peek() == '\r') {
      output_.skip_while(is_padding);
      if (!output_.at_line_end()) return explain_bad_value("\r");
    }
    if (!output_.at_line_end()) return explain_bad_value(take_stray());
    if (column_ > 0 || !output_.only_blank_lines_left()) {
      return text("row ", row_ + 1, " has ", count_of(column_, "value"), "; expected ", size_);
    }
    if (row_ == 0) return text("the output is empty; expected ", size_, " rows");
    return text("the output ends after ", count_of(row_, "row"), "; expected ", size_);
  }

  std::string explain_bad_value(const std::string& word) const {
    if (word == "-1" && row_ == 0 && column_ == 0) {
      return text("the output is -1, but a placement exists for N = ", size_);
    }
    const bool run_together = word.find_first_not_of("01") == std::string::npos;
    return text("row ", row_ + 1, ", column ", column_ + 1, " is ", in_quotes(word),
                "; expected 0 or 1", run_together ? ", with spaces between the values" : "");
  }

  /// The word ahead, or the odd white space that stands in its place.
  std::string take_stray() {
    return is_space(output_.peek()) ? std::string(output_.ahead().substr(0, 1))
                                    : output_.take_word();
  }

  Cursor output_;
  Placement& placement_;
  int size_;
  int row_ = 0;
  int column_ = 0;
};

struct Survey {
  std::int64_t knights = 0;
  std::int64_t bare_squares = 0;
  int first_bare_row = 0;
  int first_bare_column = 0;
};

Survey survey_of(const Placement& placement) {
  Survey survey;
  BitRow bare;
  for (int row = 0; row < placement.size(); ++row) {
    survey.knights += placement.kernels().count_bits(placement.row(row));
    if (!placement.find_bare(row, bare)) continue;
    if (survey.bare_squares == 0) {
      survey.first_bare_row = row;
      while (!bare.has(survey.first_bare_column)) ++survey.first_bare_column;
    }
    survey.bare_squares += placement.kernels().count_bits(bare);
  }
  return survey;
}

Board window_around(const Placement& placement, int middle_row, int middle_column) {
  const int size = placement.size();
  const int side = std::min(size, window_side);
  const int top = std::clamp(middle_row - side / 2, 0, size - side);
  const int left = std::clamp(middle_column - side / 2, 0, size - side);
  Board board{size, size, top + 1, left + 1, {}, {}};
  BitRow bare;
  for (int row = top; row < top + side; ++row) {
    placement.find_bare(row, bare);
    std::string& line = board.rows.emplace_back();
    for (int column = left; column < left + side; ++column) {
      line += static_cast<char>(placement.row(row).has(column) ? Square::piece
                                : bare.has(column)             ? Square::missing
                                                               : Square::empty);
    }
  }
  add_legend(board,
             {{Square::piece, "knight"}, {Square::missing, "neither occupied nor attacked"}});
  return board;
}

}  // namespace

Result check_domination_with(const RowKernels& kernels, const Task& task) {
  InputWords input(task.input);
  const auto size = static_cast<int>(input.integer("N", smallest_board, largest_board));
  input.expect_end();

  Placement placement(size, kernels);
  if (const auto fault = PlacementReader(task.output, placement).read()) return rejection(*fault);

  const Survey survey = survey_of(placement);
  const std::int64_t limit = (size * size + 3 * size) / 5;
  Marks marks;
  marks.gauge = Gauge{"knights", survey.knights, limit};
  if (survey.bare_squares > 0 || size <= window_side) {
    marks.board = window_around(placement, survey.first_bare_row, survey.first_bare_column);
  }
  if (survey.knights > limit) {
    return rejection(text(survey.knights, " knights, but the limit for N = ", size, " is ", limit),
                     marks);
  }
  if (survey.bare_squares > 0) {
    return rejection(text("row ", survey.first_bare_row + 1, ", column ",
                          survey.first_bare_column + 1, " is neither occupied nor attacked (",
                          count_of(survey.bare_squares, "such square"), ")"),
                     marks);
  }
  return {true, text(survey.knights, " knights; the limit for N = ", size, " is ", limit), marks};
}

Result check_domination(const Task& task) {
  return check_domination_with(usable_row_kernels().front(), task);
}

}  // namespace checkers
