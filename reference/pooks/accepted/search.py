# Searches the small boards. From 5 on, the even columns and then the odd ones hold N pooks.
import sys


def most_pooks(n: int, columns: tuple[int, ...] = ()) -> int:
    """`columns` holds the pook of each row so far, or -2 for a row without one."""
    if len(columns) == n:
        return sum(column >= 0 for column in columns)
    above = columns[-1] if columns else -2
    free = [c for c in range(n) if c not in columns and abs(c - above) != 1]
    return max(most_pooks(n, columns + (column,)) for column in free + [-2])


small = {str(n): str(most_pooks(n)) for n in range(1, 5)}
sizes = sys.stdin.read().split()[1:]
print("\n".join([small.get(size, size) for size in sizes]))
