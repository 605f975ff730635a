// One pook to a row is the most there can be, and only the boards of size 2 and 3 fall short of it.
#include <cstdio>

int main() {
  int cases = 0;
  if (std::scanf("%d", &cases) != 1) return 1;
  for (int n = 0; cases > 0 && std::scanf("%d", &n) == 1; --cases) {
    std::printf("%d\n", n == 2 || n == 3 ? n - 1 : n);
  }
}
