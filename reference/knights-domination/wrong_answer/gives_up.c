// Prints -1 when full rows alone would pass the limit.
// expected score: 10
#include <stdio.h>

int n;

int knight(int row, int column) {
  return row % 5 == 2 || (n % 5 == 2 && row == n - 1);
}

int main(void) {
  scanf("%d", &n);
  if (n % 5 == 1) {
    puts("-1");
    return 0;
  }
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      putchar(knight(row, column) ? '1' : '0');
      putchar(column == n - 1 ? '\n' : ' ');
    }
  }
}
