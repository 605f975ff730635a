// Starts the full rows at the edge, where two of the five rows they cover are wasted.
// expected score: 10
#include <stdio.h>

int n;

int knight(int row, int column) {
  return row % 5 == 0 || (row == n - 1 && row % 5 > 2);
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
