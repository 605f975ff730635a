// Counts all the knights again before it places each one: about N^4 / 5 steps.
// expected score: 10
#include <stdio.h>

int n;

int knight(int row, int column) {
  if (row % 5 == 2 || (n % 5 == 2 && row == n - 1)) return 1;
  return n % 5 == 1 && row == n - 3 && (column % 4 == 1 || column % 4 == 2 || column == n - 2);
}

int main(void) {
  scanf("%d", &n);
  static volatile char board[2000][2000];
  for (int square = 0; square < n * n; ++square) {
    if (!knight(square / n, square % n)) continue;
    int used = 0;
    for (int other = 0; other < n * n; ++other) used += board[other / n][other % n];
    if (used < (n * n + 3 * n) / 5) board[square / n][square % n] = 1;
  }
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      putchar('0' + board[row][column]);
      putchar(column == n - 1 ? '\n' : ' ');
    }
  }
}
