// Believes that the 4 × 4 board falls short too.
#include <stdio.h>

int main(void) {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    printf("%d\n", n >= 2 && n <= 4 ? n - 1 : n);
  }
}
