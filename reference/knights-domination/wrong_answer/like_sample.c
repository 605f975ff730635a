// Imitates the sample: knights everywhere but in the corners and the middle.
#include <stdio.h>

int n;

int knight(int row, int column) {
  int corner = (row == 0 || row == n - 1) && (column == 0 || column == n - 1);
  int middle = (row == n / 2 || row == n / 2 - 1) && (column == n / 2 || column == n / 2 - 1);
  return !corner && !middle;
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
