// Follows moves breadth first with a copy of the board for each, and remembers no visited squares.
#include <cstdio>
#include <deque>

struct State {
  char board[32][32];
  int x, y;
};

int main() {
  State start{};
  for (int i = 0; i < 8; ++i) std::scanf("%8s", start.board[i]);
  std::deque<State> queue;
  for (start.x = 0; start.x < 8; ++start.x) {
    for (start.y = 0; start.y < 8; ++start.y) {
      if (start.board[start.x][start.y] == 'K') queue.push_back(start);
    }
  }
  for (; !queue.empty(); queue.pop_front()) {
    const State& from = queue.front();
    for (int x = 0; x < 8; ++x) {
      for (int y = 0; y < 8; ++y) {
        const int area = (x - from.x) * (y - from.y);
        if (area != 2 && area != -2) continue;
        State& next = queue.emplace_back(from);
        next.x = x;
        next.y = y;
        if (start.board[x][y] == '.') start.board[x][y] = '*';
      }
    }
  }
  for (int i = 0; i < 8; ++i) std::puts(start.board[i]);
}
