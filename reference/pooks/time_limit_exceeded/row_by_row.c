// Counts the pooks one row at a time: up to 10^9 steps for each case.
#include <stdio.h>

int main(void) {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    volatile int pooks = 0;
    for (int row = 0; row < n; ++row) ++pooks;
    printf("%d\n", n == 2 || n == 3 ? pooks - 1 : pooks);
  }
}
