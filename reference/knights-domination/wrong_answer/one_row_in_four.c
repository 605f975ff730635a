// Fills one row in four, which fits the limit on the smallest boards alone.
// expected score: 10
#include <stdio.h>

int n;

int knight(int row, int column) {
  return row % 4 == 2 || (row == n - 1 && row % 4 < 2);
}

int main(void) {
  scanf("%d", &n);
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      putchar(knight(row, column) ? '1' : '0');
      putchar(column == n - 1 ? '\n' : ' ');
    }
  }
}
