// Extends the pattern of the sample: N - 1 for all but the first board.
#include <stdio.h>

int main(void) {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    printf("%d\n", n == 1 ? 1 : n - 1);
  }
}
