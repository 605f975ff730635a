// Covers the leftover row from every other column, which reaches only every other square.
// expected score: 10
#include <stdio.h>

int n;

int knight(int row, int column) {
  if (row % 5 == 2 || (n % 5 == 2 && row == n - 1)) return 1;
  return n % 5 == 1 && row == n - 3 && (column % 2 == 1);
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
