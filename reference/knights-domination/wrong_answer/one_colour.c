// Fills all the squares of one colour: a cover, with far too many knights.
#include <stdio.h>

int n;

int knight(int row, int column) {
  return (row + column) % 2;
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
