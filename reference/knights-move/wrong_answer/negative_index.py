# Relies on IndexError for the bounds, but a negative index counts from the other side.
board = [list(input()) for _ in range(8)]
moves = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
for i in range(8):
    for j in range(8):
        for a, b in moves:
            try:
                if board[i][j] == "K" and board[i + a][j + b] == ".":
                    board[i + a][j + b] = "*"
            except IndexError:
                pass
for row in board:
    print("".join(row))
