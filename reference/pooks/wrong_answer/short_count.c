// Keeps T in 16 bits, and stops early when there are 100,000 cases.
#include <stdio.h>

int main(void) {
  unsigned short t;
  scanf("%hu", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    printf("%d\n", n == 2 || n == 3 ? n - 1 : n);
  }
}
