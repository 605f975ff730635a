#include "contest/reveal.hpp"

#include <algorithm>
#include <utility>

namespace grader {
namespace {

Board official_board(const std::shared_ptr<const ContestRecord>& record, const BoardView& view) {
  Board board = rank_teams(record, view);
  std::erase_if(board.rows, [&](const BoardRow& row) { return !board.team_of(row).is_official(); });
  return board;
}

}  // namespace

Reveal plan_reveal(const std::shared_ptr<const ContestRecord>& record) {
  const Contest& contest = record->contest;
  Reveal reveal{official_board(record, {.frozen_from = contest.freeze_start()})};

  std::vector<std::vector<BoardCell>> final_cells(record->teams.size());
  for (BoardRow& row : official_board(record, {}).rows) {
    for (BoardCell& cell : row.cells) {
      cell.upsolved = false;
      reveal.unjudged += cell.pending;
    }
    final_cells[row.team] = std::move(row.cells);
  }

  std::vector<BoardRow> rows = reveal.frozen.rows;
  for (std::size_t open = rows.size(); open > 0;) {
    const std::size_t from = open - 1;
    BoardRow& row = rows[from];
    const std::vector<BoardCell>& wanted = final_cells[row.team];
    std::size_t column = 0;
    while (column < wanted.size() && row.cells[column].pending == wanted[column].pending) ++column;
    if (column == wanted.size()) {
      reveal.steps.push_back({from, from, std::nullopt, row});
      --open;
      continue;
    }
    row.cells[column] = wanted[column];
    add_up(contest, row);
    std::size_t to = from;
    for (; to > 0 && is_listed_above(*record, rows[to], rows[to - 1]); --to) {
      std::swap(rows[to], rows[to - 1]);
    }
    reveal.steps.push_back({from, to, column, rows[to]});
  }
  return reveal;
}

}  // namespace grader
