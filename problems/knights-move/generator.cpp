// A test's one argument is its board in hex: bit 8 × row + column is set where a knight stands.
#include "generator.hpp"

namespace {

using Board = std::uint64_t;

constexpr int squares = 64;

constexpr Board at(int square) {
  return Board{1} << square;
}

constexpr Board at(int row, int column) {
  return at(8 * row + column);
}

void list(const char* name, Board board) {
  std::printf("all %s %016" PRIx64 "\n", name, board);
}

void list_empty_and_single() {
  list("empty", 0);
  for (int square = 0; square < squares; ++square) {
    std::printf("all one-r%dc%d %016" PRIx64 "\n", square / 8 + 1, square % 8 + 1, at(square));
  }
}

/// Pairs at most `reach` rows apart. Knights more than four rows apart share no square.
void list_pairs(int reach) {
  for (int first = 0; first < squares; ++first) {
    for (int second = first + 1; second < squares && second / 8 - first / 8 <= reach; ++second) {
      std::printf("all two-%02d-%02d %016" PRIx64 "\n", first, second, at(first) | at(second));
    }
  }
}

Board random_board(Random& random, int knights) {
  Board board = 0;
  while (__builtin_popcountll(board) < knights) {
    board |= at(static_cast<int>(random.between(0, squares - 1)));
  }
  return board;
}

void list_random(Random& random, int knights) {
  std::printf("all random-%02d %016" PRIx64 "\n", knights, random_board(random, knights));
}

void plan(Random& random) {
  list_empty_and_single();
  list("mutual-pair", at(3, 3) | at(4, 5));
  list("same-row", at(3, 1) | at(3, 6));
  list("shared-squares", at(2, 2) | at(4, 4));
  list("corners", at(0, 0) | at(0, 7) | at(7, 0) | at(7, 7));
  list("mutual-ring", at(3, 3) | at(1, 2) | at(1, 4) | at(2, 1) | at(2, 5) | at(4, 1) | at(4, 5) |
                          at(5, 2) | at(5, 4));
  list("top-and-bottom", 0xFF000000000000FF);
  list("left-and-right", 0x8181818181818181);
  list("border", 0xFF818181818181FF);
  list("one-colour", 0xAA55AA55AA55AA55);
  constexpr int knight_counts[] = {2, 3, 4, 6, 8, 12, 16, 24, 32, 40, 48, 56, 63};
  for (const int knights : knight_counts) list_random(random, knights);
  list("full", ~Board{0});
}

void small() {
  list_empty_and_single();
  list_pairs(4);
}

/// All boards of up to two knights, and one with each larger number.
void all() {
  list_empty_and_single();
  list_pairs(7);
  Random random(0);
  for (int knights = 3; knights <= squares; ++knights) list_random(random, knights);
}

void input(Arguments& arguments) {
  const Board board = arguments.number(16);
  for (int square = 0; square < squares; ++square) {
    std::putchar((board & at(square)) != 0 ? 'K' : '.');
    if (square % 8 == 7) std::putchar('\n');
  }
}

}  // namespace

int main(int /*argc*/, char** argv) {
  return Generator{plan, small, all, input}.run(argv);
}
