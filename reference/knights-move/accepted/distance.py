# Asks of each empty square whether some knight lies at a squared distance of 5.
board = [input() for _ in range(8)]
knights = [(r, c) for r in range(8) for c in range(8) if board[r][c] == "K"]


def square(row: int, column: int) -> str:
    if board[row][column] == "K":
        return "K"
    return "*" if any((r - row) ** 2 + (c - column) ** 2 == 5 for r, c in knights) else "."


for row in range(8):
    print("".join(square(row, column) for column in range(8)))
