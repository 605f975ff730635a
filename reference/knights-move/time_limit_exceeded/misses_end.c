// Reads while scanf is not 0, but at the end of the input scanf returns -1.
#include <stdio.h>

const int dx[] = {-2, -2, -1, -1, 1, 1, 2, 2};
const int dy[] = {-1, 1, -2, 2, -2, 2, -1, 1};
char board[8][9];

int main(void) {
  for (unsigned i = 0; scanf("%8s", board[i % 8]); ++i) {
  }
  for (int i = 0; i < 8; ++i) {
    for (int j = 0; j < 8; ++j) {
      if (board[i][j] != 'K') continue;
      for (int k = 0; k < 8; ++k) {
        int x = i + dx[k], y = j + dy[k];
        if (x >= 0 && x < 8 && y >= 0 && y < 8 && board[x][y] == '.') board[x][y] = '*';
      }
    }
  }
  for (int i = 0; i < 8; ++i) puts(board[i]);
}
