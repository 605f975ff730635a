// Takes one off every board below 4, the single square included.
#include <stdio.h>

int main(void) {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    printf("%d\n", n < 4 ? n - 1 : n);
  }
}
