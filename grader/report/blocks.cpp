#include "report/blocks.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "report/facts.hpp"
#include "report/style.hpp"

namespace grader {
namespace {

using checkers::Square;

int width_of(const Block& block) {
  int width = 0;
  for (const std::string& line : block) width = std::max(width, display_width(line));
  return width;
}

std::string square_text(Square square, bool colour) {
  const Colour shade = square == Square::empty      ? Colour::dim
                       : square == Square::piece    ? Colour::bold
                       : square == Square::attacked ? Colour::green
                                                    : Colour::red;
  return painted(harmless_line(std::string(1, static_cast<char>(square))), shade, colour);
}

/// Numbers the window's first column and each fifth, as far as there is room.
std::string column_ruler(const checkers::Board& board) {
  std::string ruler;
  for (std::size_t i = 0; i < board.rows[0].size(); ++i) {
    const std::size_t column = board.left + i;
    if (i > 0 && (column % 5 != 0 || ruler.size() >= 2 * i)) continue;
    ruler.resize(2 * i, ' ');
    ruler += std::to_string(column);
  }
  return ruler;
}

/// "[#########|##]": the bar is the limit, and what lies past it is over.
std::string gauge_bar(const checkers::Gauge& gauge, bool colour) {
  constexpr std::int64_t cells = 20;
  const std::int64_t most = std::max<std::int64_t>({gauge.used, gauge.limit, 1});
  const std::int64_t within =
      std::clamp<std::int64_t>(std::min(gauge.used, gauge.limit) * cells / most, 0, cells);
  const std::string used = painted(std::string(within, '#'), Colour::green, colour);
  if (gauge.used > gauge.limit) {
    return used + '|' + painted(std::string(cells - within, '#'), Colour::red, colour);
  }
  return used + painted(std::string(cells - within, '-'), Colour::dim, colour) + '|';
}

}  // namespace

Block excerpt(std::string_view text, int lines, int width, bool colour) {
  const std::string safe = replaced(harmless(text), "\t", "    ");
  const std::string_view body = std::string_view(safe).substr(0, safe.find_last_not_of('\n') + 1);
  if (body.empty()) return {painted("(nothing)", Colour::dim, colour)};
  const std::vector<std::string_view> all = split(body, '\n');
  const std::size_t shown = std::ssize(all) <= lines ? all.size() : lines - 1;
  Block block;
  for (std::size_t i = 0; i < shown; ++i) block.push_back(clipped(all[i], width));
  if (shown < all.size()) {
    // A preview that was cut already does not know how many lines follow.
    const std::string rest =
        body.ends_with("…") ? "…" : fmt::format("… {} more", all.size() - shown);
    block.push_back(painted(rest, Colour::dim, colour));
  }
  return block;
}

Block both_ends(std::string_view text, int lines, int width, bool colour) {
  Block block = excerpt(text, std::numeric_limits<int>::max(), width, colour);
  if (std::ssize(block) <= lines) return block;
  const auto gap = block.erase(block.begin() + lines / 3, block.end() - (lines - lines / 3 - 1));
  block.insert(gap, painted("…", Colour::dim, colour));
  return block;
}

Block marked_block(const Excerpt& excerpt, Colour mark, int lines, int width, bool colour) {
  const auto plain = [](const std::string& text) { return replaced(harmless(text), "\t", "    "); };
  const std::string before = plain(excerpt.before);
  const std::string after = plain(excerpt.after);
  const std::vector<std::string_view> earlier = split(before, '\n');
  const std::vector<std::string_view> later =
      split(std::string_view(after).substr(0, after.find_last_not_of('\n') + 1), '\n');
  Block block;
  for (std::size_t i = 0; i + 1 < earlier.size(); ++i) block.push_back(clipped(earlier[i], width));

  const std::string marked = clipped(harmless_line(excerpt.marked), width * 2 / 3);
  std::string start(earlier.back());
  std::string_view kept = earlier.back();
  const int room = width - display_width(marked) - std::min(display_width(later[0]), width / 5);
  while (display_width(start) > room && !kept.empty()) {
    kept.remove_prefix(std::max<std::size_t>(first_character(kept).size, 1));
    start = "…" + std::string(kept);
  }
  const int used = display_width(start) + display_width(marked);
  block.push_back(start + painted(marked, mark, colour) + clipped(later[0], width - used));
  block.push_back(std::string(display_width(start), ' ') +
                  painted(std::string(display_width(marked), '^'), mark, colour));
  for (std::size_t i = 1; i < later.size() && std::ssize(block) < lines; ++i) {
    const bool is_cut = std::ssize(block) + 1 == lines && i + 1 < later.size();
    block.push_back(is_cut ? painted("…", Colour::dim, colour) : clipped(later[i], width));
  }
  return block;
}

Block wrapped(std::string_view text, int lines, int width) {
  Block block;
  for (const std::string& word : words_of(harmless_line(text))) {
    const bool fits = !block.empty() && display_width(block.back()) + display_width(word) < width;
    if (fits || std::ssize(block) == lines) {
      block.back() += ' ' + word;
    } else {
      block.push_back(word);
    }
  }
  for (std::string& line : block) line = clipped(line, width);
  return block;
}

Block side_by_side(const std::vector<Block>& blocks, int width) {
  constexpr int gutter = 4;
  Block result;
  std::size_t top = 0;
  int left = 0;
  for (const Block& block : blocks) {
    if (left > 0 && left + width_of(block) > width) {
      top = result.size();
      left = 0;
    }
    result.resize(std::max(result.size(), top + block.size()));
    for (std::size_t i = 0; i < block.size(); ++i) {
      result[top + i] = padded(result[top + i], left) + block[i];
    }
    left += width_of(block) + gutter;
  }
  return result;
}

std::string block_text(const Block& block, int indent) {
  std::string text;
  for (const std::string& line : block) {
    const std::size_t end = line.find_last_not_of(' ') + 1;
    if (end > 0) text.append(indent, ' ').append(line, 0, end);
    text += '\n';
  }
  return text;
}

Block board_block(const checkers::Board& board, bool colour) {
  if (board.rows.empty()) return {};
  const std::size_t digits = std::to_string(board.top + board.rows.size() - 1).size();
  Block block{std::string(digits + 1, ' ') + painted(column_ruler(board), Colour::dim, colour)};
  for (std::size_t i = 0; i < board.rows.size(); ++i) {
    std::string line = painted(fmt::format("{:>{}}", board.top + i, digits), Colour::dim, colour);
    for (const char square : board.rows[i]) {
      line += ' ' + square_text(static_cast<Square>(square), colour);
    }
    block.push_back(line);
  }
  return block;
}

Block marks_captions(const checkers::Marks& marks, const TextStyle& style) {
  std::vector<Block> keys;
  if (marks.board) {
    for (const checkers::Board::Key& key : marks.board->legend) {
      keys.push_back({square_text(key.square, style.colour) + ' ' + harmless_line(key.meaning)});
    }
    keys.push_back({painted('(' + board_caption(*marks.board) + ')', Colour::dim, style.colour)});
  }
  Block block = side_by_side(keys, style.width);
  if (marks.gauge) {
    const Block bar{gauge_bar(*marks.gauge, style.colour)};
    const Block caption = wrapped(gauge_caption(*marks.gauge), 2, style.width);
    for (std::string& line : side_by_side({bar, caption}, style.width)) block.push_back(line);
  }
  if (const auto& wrong = marks.wrong_case) {
    const auto value = [&](const std::string& text, Colour colour) {
      return painted(clipped(harmless_line(text), style.width / 4), colour, style.colour);
    };
    block.push_back(fmt::format(
        "{}: expected {}, found {}", clipped(harmless_line(case_caption(*wrong)), style.width / 3),
        value(wrong->expected, Colour::green), value(wrong->found, Colour::red)));
  }
  return block;
}

}  // namespace grader
