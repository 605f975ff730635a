// Keeps a byte for each of up to 10^9 columns.
#include <cstdio>
#include <cstring>
#include <vector>

int main() {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    std::vector<char> taken(n, 1);
    if (n == 2 || n == 3) taken[1] = 0;
    const bool has_gap = std::memchr(taken.data(), 0, n) != nullptr;
    printf("%d\n", n - has_gap);
  }
}
