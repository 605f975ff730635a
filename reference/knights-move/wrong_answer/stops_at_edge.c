// Has break for continue: after one move off the board, it tries no others.
#include <stdio.h>

const int dx[] = {-2, -2, -1, -1, 1, 1, 2, 2};
const int dy[] = {-1, 1, -2, 2, -2, 2, -1, 1};
char board[8][9];

int main(void) {
  for (int i = 0; i < 8; ++i) scanf("%8s", board[i]);
  for (int i = 0; i < 8; ++i) {
    for (int j = 0; j < 8; ++j) {
      if (board[i][j] != 'K') continue;
      for (int k = 0; k < 8; ++k) {
        int x = i + dx[k], y = j + dy[k];
        if (!(x >= 0 && x < 8 && y >= 0 && y < 8)) break;
        if (board[x][y] == '.') board[x][y] = '*';
      }
    }
  }
  for (int i = 0; i < 8; ++i) puts(board[i]);
}
