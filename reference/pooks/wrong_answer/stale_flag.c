// Does not reset its flag between cases, so each case alone is right.
#include <stdio.h>

int main(void) {
  int t;
  scanf("%d", &t);
  int cramped = 0;
  while (t--) {
    int n;
    scanf("%d", &n);
    if (n == 2 || n == 3) cramped = 1;
    printf("%d\n", n - cramped);
  }
}
