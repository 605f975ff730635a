// Sees that 2 × 2 is special, but not 3 × 3.
#include <stdio.h>

int main(void) {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    printf("%d\n", n == 2 ? 1 : n);
  }
}
