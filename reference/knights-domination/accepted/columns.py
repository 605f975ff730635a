# Fills every fifth column, counted from the right. If that leaves only the first column bare, it
# covers each square of it greedily from the third.
from functools import cache

n = int(input())
full = set(range(n - 3, -1, -5))
if n % 5 == 2:
    full.add(0)

extra: set[int] = set()
if n % 5 == 1:
    for row in range(n):
        if row - 1 not in extra and row + 1 not in extra:
            extra.add(row + 1 if row + 1 < n else row - 1)


@cache
def line(has_extra: bool) -> str:
    return " ".join("1" if c in full or (has_extra and c == 2) else "0" for c in range(n))


for row in range(n):
    print(line(row in extra))
