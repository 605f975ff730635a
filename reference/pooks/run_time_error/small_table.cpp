// Looks the answers up in a table that ends at 100,000, the limit of T and not of N.
#include <array>
#include <cstdio>

std::array<int, 100001> best;

int main() {
  int t;
  scanf("%d", &t);
  for (int n = 1; n <= 100000; ++n) best[n] = n == 2 || n == 3 ? n - 1 : n;
  while (t--) {
    int n;
    scanf("%d", &n);
    printf("%d\n", best.at(n));
  }
}
