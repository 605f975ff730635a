// Is right, but was written for boards of up to 1000.
// expected score: 10
#include <stdio.h>

int n;

int knight(int row, int column) {
  if (row % 5 == 2 || (n % 5 == 2 && row == n - 1)) return 1;
  return n % 5 == 1 && row == n - 3 && (column % 4 == 1 || column % 4 == 2 || column == n - 2);
}

int main(void) {
  scanf("%d", &n);
  if (n > 1000) n = 1000;
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      putchar(knight(row, column) ? '1' : '0');
      putchar(column == n - 1 ? '\n' : ' ');
    }
  }
}
