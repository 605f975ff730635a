#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace checkers {

/// One row of a board, a bit for each square.
struct BitRow {
  static constexpr std::size_t word_bits = 32;
  static constexpr std::size_t word_count = 64;

  /// A zero word at each end lets a shift borrow from its neighbours without a branch.
  std::array<std::uint32_t, word_count + 2> padded{};

  std::uint32_t* words() { return &padded[1]; }
  const std::uint32_t* words() const { return &padded[1]; }
  bool has(std::size_t column) const {
    return (words()[column / word_bits] >> (column % word_bits) & 1) != 0;
  }
  void set(std::size_t column) { words()[column / word_bits] |= 1U << (column % word_bits); }
};

/// The text of one word of a BitRow in the usual spacing: 32 times a `0` or `1` and one blank.
inline constexpr std::size_t block_bytes = 2 * BitRow::word_bits;

/// The inner loops of the domination checker, for one instruction set.
struct RowKernels {
  std::string_view name;
  /// Turns up to `count` blocks into words, and returns how many. Stops at any other spacing.
  std::size_t (*parse_blocks)(const char* blocks, std::size_t count, std::uint32_t* words);
  int (*count_bits)(const BitRow& row);
  /// Sets `bare` to those `squares` of the middle one of five `rows` that the knights in them
  /// neither occupy nor attack. True if there are any.
  bool (*find_bare)(const BitRow* rows, const BitRow& squares, BitRow& bare);
};

/// Returns the kernels that this processor can run, the quickest first.
const std::vector<RowKernels>& usable_row_kernels();

}  // namespace checkers
