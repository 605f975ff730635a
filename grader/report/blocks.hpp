#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/render.hpp"
#include "report/style.hpp"

// Rectangles of terminal text, and the pictures that are made of them.
namespace grader {

using Block = std::vector<std::string>;

/// The first lines of `text`, each cut to `width`, and a last line that counts what is left out.
Block excerpt(std::string_view text, int lines, int width, bool colour);

/// As excerpt(), but it keeps the first lines and the last.
Block both_ends(std::string_view text, int lines, int width, bool colour);

/// At most `lines` of an excerpt, cut so that its mark is in view, and a line that points at that.
Block marked_block(const Excerpt& excerpt, Colour mark, int lines, int width, bool colour);

/// `text` broken at spaces into at most `lines` lines of `width` columns.
Block wrapped(std::string_view text, int lines, int width);

/// The blocks side by side as far as `width` allows, and the rest beneath.
Block side_by_side(const std::vector<Block>& blocks, int width);

/// Each line indented and ended.
std::string block_text(const Block& block, int indent);

/// The board's window, with row and column numbers. Every kind of square has its own letter.
Block board_block(const checkers::Board& board, bool colour);

/// The board's legend, the gauge and the wrong case.
Block marks_captions(const checkers::Marks& marks, const TextStyle& style);

}  // namespace grader
