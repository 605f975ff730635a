// A full row of knights covers five rows. When N mod 5 = 1, another full row for the last one would
// pass the limit, so pairs of knights two rows above it cover it, four squares to a pair.
#include <cstdio>

static char line[4001];

int main() {
  int n = 0;
  if (std::scanf("%d", &n) != 1) return 1;
  for (int row = 0; row < n; ++row) {
    const bool full = row % 5 == 2 || (n % 5 == 2 && row == n - 1);
    const bool pairs = n % 5 == 1 && row == n - 3;
    for (int column = 0; column < n; ++column) {
      const bool paired = pairs && (column % 4 == 1 || column % 4 == 2 || column == n - 2);
      line[2 * column] = full || paired ? '1' : '0';
      line[2 * column + 1] = ' ';
    }
    line[2 * n - 1] = '\n';
    std::fwrite(line, 1, 2 * n, stdout);
  }
}
