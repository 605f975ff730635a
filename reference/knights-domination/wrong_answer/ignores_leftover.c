// Fills the middle row of every five, and leaves the last one or two rows bare.
// expected score: 10
#include <stdio.h>

int n;

int knight(int row, int column) {
  return row % 5 == 2;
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
