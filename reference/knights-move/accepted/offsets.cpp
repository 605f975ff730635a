// Tries the eight moves of each knight, the way most students write it.
#include <bits/stdc++.h>
using namespace std;

int dx[] = {-2, -2, -1, -1, 1, 1, 2, 2};
int dy[] = {-1, 1, -2, 2, -2, 2, -1, 1};

int main() {
  vector<string> board(8);
  for (auto& row : board) cin >> row;
  for (int i = 0; i < 8; i++) {
    for (int j = 0; j < 8; j++) {
      if (board[i][j] != 'K') continue;
      for (int k = 0; k < 8; k++) {
        int x = i + dx[k], y = j + dy[k];
        if (x >= 0 && x < 8 && y >= 0 && y < 8 && board[x][y] == '.') board[x][y] = '*';
      }
    }
  }
  for (auto& row : board) cout << row << endl;
  return 0;
}
