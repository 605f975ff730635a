// Reads N into a float, which rounds odd numbers above 2^24.
#include <stdio.h>

int main(void) {
  int t;
  scanf("%d", &t);
  while (t--) {
    float n;
    scanf("%f", &n);
    printf("%.0f\n", n == 2 || n == 3 ? n - 1 : n);
  }
}
