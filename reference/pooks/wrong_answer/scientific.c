// Prints a double in its default format, which turns large answers into 1e+09.
#include <stdio.h>

int main(void) {
  int t;
  scanf("%d", &t);
  while (t--) {
    double n;
    scanf("%lf", &n);
    printf("%g\n", n == 2 || n == 3 ? n - 1 : n);
  }
}
