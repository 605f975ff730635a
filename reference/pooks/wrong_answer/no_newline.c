// Forgets to separate the answers.
#include <stdio.h>

int main(void) {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    printf("%d", n == 2 || n == 3 ? n - 1 : n);
  }
}
