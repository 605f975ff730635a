// Labels the answers as another contest asks.
#include <stdio.h>

int main(void) {
  int t;
  scanf("%d", &t);
  int number = 0;
  while (t--) {
    int n;
    scanf("%d", &n);
    printf("Case #%d: %d\n", ++number, n == 2 || n == 3 ? n - 1 : n);
  }
}
