// Holds the board in one 64-bit word, and moves all the knights at once with shifts.
#include <cstdint>
#include <cstdio>

int main() {
  std::uint64_t knights = 0;
  for (int square = 0; square < 64; ++square) {
    char piece = 0;
    if (std::scanf(" %c", &piece) != 1) return 1;
    if (piece == 'K') knights |= 1ULL << square;
  }
  const std::uint64_t one =
      (knights >> 1 & 0x7F7F7F7F7F7F7F7F) | (knights << 1 & 0xFEFEFEFEFEFEFEFE);
  const std::uint64_t two =
      (knights >> 2 & 0x3F3F3F3F3F3F3F3F) | (knights << 2 & 0xFCFCFCFCFCFCFCFC);
  const std::uint64_t attacked = one << 16 | one >> 16 | two << 8 | two >> 8;
  for (int square = 0; square < 64; ++square) {
    std::putchar(knights >> square & 1 ? 'K' : attacked >> square & 1 ? '*' : '.');
    if (square % 8 == 7) std::putchar('\n');
  }
}
