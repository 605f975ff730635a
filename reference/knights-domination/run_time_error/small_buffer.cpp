// Sizes its line for 2000 characters, and forgets the spaces.
// expected score: 10
#include <array>
#include <cstdio>

int n;

int knight(int row, int column) {
  if (row % 5 == 2 || (n % 5 == 2 && row == n - 1)) return 1;
  return n % 5 == 1 && row == n - 3 && (column % 4 == 1 || column % 4 == 2 || column == n - 2);
}

int main(void) {
  scanf("%d", &n);
  std::array<char, 2001> line{};
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      line.at(2 * column) = knight(row, column) ? '1' : '0';
      line.at(2 * column + 1) = ' ';
    }
    puts(line.data());
  }
}
