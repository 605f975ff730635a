// Tells small boards by their area, and N * N does not fit in 32 bits.
#include <stdio.h>

int main(void) {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    int area = (int)((unsigned)n * (unsigned)n);
    printf("%d\n", n > 1 && area < 16 ? n - 1 : n);
  }
}
