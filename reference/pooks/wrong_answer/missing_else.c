// Lacks an else, and so answers the small boards twice.
#include <stdio.h>

int main(void) {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    if (n == 2 || n == 3) printf("%d\n", n - 1);
    printf("%d\n", n);
  }
}
