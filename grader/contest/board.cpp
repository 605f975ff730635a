#include "contest/board.hpp"

#include <algorithm>
#include <compare>
#include <numeric>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "model/points.hpp"
#include "model/scoring.hpp"

namespace grader {
namespace {

/// An attempt as one view shows it.
struct SeenAttempt {
  const ContestAttempt* attempt = nullptr;
  bool pending = false;

  auto moment() const { return attempt->moment(); }
  bool is_accepted() const { return !pending && attempt->verdict == Verdict::accepted; }
};

using CellAttempts = std::span<SeenAttempt>;

void fill_icpc_cell(CellAttempts in_order, BoardCell& cell) {
  for (const SeenAttempt& seen : in_order) {
    if (seen.pending) {
      ++cell.pending;
    } else if (seen.attempt->verdict != Verdict::compile_error) {
      ++cell.judged;
    }
    if (!seen.is_accepted()) continue;
    cell.solved = true;
    cell.time = seen.attempt->time;
    return;
  }
}

bool is_same_subtask(const SubtaskScore& one, const SubtaskScore& other) {
  return one.name == other.name &&
         (one.max_score == other.max_score || is_same_score(one.max_score, other.max_score));
}

double share_of(const SubtaskScore& subtask) {
  return subtask.score > 0 ? exact_score(subtask.score) / exact_score(subtask.max_score) : 0;
}

/// Each subtask's best. Results from before and after a change to the subtasks are not mixed.
class BestSubtasks {
 public:
  /// Returns the best of the subtasks that `result` has.
  const std::vector<SubtaskScore>& add(const std::vector<SubtaskScore>& result) {
    auto best = std::ranges::find_if(layouts_, [&](const std::vector<SubtaskScore>& layout) {
      return std::ranges::equal(layout, result, is_same_subtask);
    });
    if (best == layouts_.end()) best = layouts_.insert(best, result);
    for (std::size_t i = 0; i < result.size(); ++i) {
      if (share_of(result[i]) > share_of((*best)[i])) (*best)[i] = result[i];
    }
    return *best;
  }

 private:
  std::vector<std::vector<SubtaskScore>> layouts_;
};

/// Sets `groups`, unless it is null, to those that make up the cell's score.
void fill_ioi_cell(CellAttempts in_order, BoardCell& cell, std::vector<SubtaskScore>* groups) {
  BestSubtasks best;
  for (const auto& [attempt, pending] : in_order) {
    ++(pending ? cell.pending : cell.judged);
    if (pending) continue;
    const bool by_subtask = attempt->subtasks && !attempt->subtasks->empty();
    const auto* subtasks = by_subtask ? &best.add(*attempt->subtasks) : nullptr;
    const double score = by_subtask ? total_score(*subtasks) : exact_score(attempt->score);
    const auto gain = compare_points(score, cell.score);
    if (groups != nullptr && by_subtask && std::is_gteq(gain)) *groups = *subtasks;
    if (std::is_lteq(gain)) continue;
    cell.score = score;
    cell.time = attempt->time;
    cell.solved = score >= 100;
    if (cell.solved) return;
  }
}

/// The better row compares as less.
std::partial_ordering compare_results(Rules rules, const BoardRow& one, const BoardRow& other) {
  if (rules == Rules::ioi) return compare_points(other.score, one.score);
  return one.icpc_order() <=> other.icpc_order();
}

/// Ranks the rows of one view. It is used once.
class BoardMaker {
 public:
  BoardMaker(const ContestRecord& record, const BoardView& view)
      : record_(record),
        view_(view),
        columns_(record.contest.problems.size()),
        starts_(record.teams.size() * columns_ + 1),
        rows_(record.teams.size(), {.cells = std::vector<BoardCell>(columns_)}),
        first_chances_(columns_, ContestTime::max()) {}

  std::vector<BoardRow> make() {
    group_by_cell();
    for (std::size_t team = 0; team < rows_.size(); ++team) fill_row(team);
    for (BoardRow& row : rows_) mark_first_solves(row);
    std::erase_if(rows_, [&](const BoardRow& row) {
      return is_unranked(row) && record_.teams[row.team].kind == Team::Kind::guest &&
             std::ranges::none_of(row.cells, &BoardCell::upsolved);
    });
    level_ties(rows_, &BoardRow::score);
    std::ranges::sort(rows_, [&](const BoardRow& one, const BoardRow& other) {
      if (is_unranked(one) != is_unranked(other)) return is_unranked(other);
      return is_listed_above(record_, one, other);
    });
    assign_places();
    return std::move(rows_);
  }

 private:
  bool is_unranked(const BoardRow& row) const {
    const Team& team = record_.teams[row.team];
    return team.disqualified || (team.kind == Team::Kind::guest && !team.virtual_start);
  }

  /// A counting sort, since a list for each cell would cost more than all the rest.
  void group_by_cell() {
    std::vector<std::pair<std::size_t, SeenAttempt>> seen;
    seen.reserve(record_.attempts.size());
    for (const ContestAttempt& attempt : record_.attempts) {
      if (attempt.struck || !view_.has(attempt.time)) continue;
      if (!record_.counts(attempt)) {
        note_upsolving(attempt);
        continue;
      }
      const bool pending = view_.is_frozen(attempt.time) || !attempt.verdict;
      seen.emplace_back(attempt.team * columns_ + attempt.problem, SeenAttempt{&attempt, pending});
      ++starts_[seen.back().first + 1];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::vector<std::size_t> next = starts_;
    attempts_.resize(seen.size());
    for (const auto& [place, attempt] : seen) attempts_[next[place]++] = attempt;
  }

  void note_upsolving(const ContestAttempt& attempt) {
    // A team that upsolves a problem did not solve it in the freeze.
    if (view_.frozen_from || view_.as_of || attempt.verdict != Verdict::accepted) return;
    rows_[attempt.team].cells[attempt.problem].upsolved = true;
  }

  void fill_row(std::size_t team) {
    BoardRow& row = rows_[team];
    row.team = team;
    for (std::size_t column = 0; column < columns_; ++column) {
      const std::size_t place = team * columns_ + column;
      const CellAttempts attempts(attempts_.data() + starts_[place],
                                  starts_[place + 1] - starts_[place]);
      BoardCell& cell = row.cells[column];
      std::ranges::sort(attempts, {}, &SeenAttempt::moment);
      record_.contest.rules == Rules::icpc ? fill_icpc_cell(attempts, cell)
                                           : fill_ioi_cell(attempts, cell, nullptr);
      cell.upsolved = cell.upsolved && !cell.solved;
      if (record_.teams[team].is_official()) note_first_chance(attempts, cell, column);
    }
    add_up(record_.contest, row);
  }

  /// The earliest moment at which the team solved the problem, or may turn out to have.
  void note_first_chance(CellAttempts in_order, const BoardCell& cell, std::size_t column) {
    ContestTime& first = first_chances_[column];
    if (cell.solved) first = std::min(first, cell.time);
    const auto pending = std::ranges::find_if(in_order, &SeenAttempt::pending);
    if (pending != in_order.end()) first = std::min(first, pending->attempt->time);
  }

  void mark_first_solves(BoardRow& row) const {
    if (!record_.teams[row.team].is_official()) return;
    for (std::size_t column = 0; column < columns_; ++column) {
      BoardCell& cell = row.cells[column];
      cell.first = cell.solved && cell.time == first_chances_[column];
    }
  }

  void assign_places() {
    int officials = 0;
    const BoardRow* above = nullptr;
    for (BoardRow& row : rows_) {
      if (is_unranked(row)) return;
      const bool tied =
          above != nullptr && std::is_eq(compare_results(record_.contest.rules, *above, row));
      row.rank = tied ? above->rank : officials + 1;
      officials += record_.teams[row.team].is_official() ? 1 : 0;
      above = &row;
    }
  }

  const ContestRecord& record_;
  const BoardView& view_;
  std::size_t columns_;
  std::vector<SeenAttempt> attempts_;  ///< By team, then by problem.
  std::vector<std::size_t> starts_;    ///< Of each cell among them.
  std::vector<BoardRow> rows_;
  std::vector<ContestTime> first_chances_;
};

}  // namespace

std::span<const ContestProblem> Board::problems() const {
  if (!view.with_problems) return {};
  return record->contest.problems;
}

Board rank_teams(std::shared_ptr<const ContestRecord> record, const BoardView& view) {
  std::vector<BoardRow> rows = BoardMaker(*record, view).make();
  if (!view.with_problems) {
    for (BoardRow& row : rows) row.cells.clear();
  }
  return {std::move(record), view, std::move(rows)};
}

std::vector<BestGroups> best_groups(const ContestRecord& record, TeamId team) {
  if (record.contest.rules != Rules::ioi) return {};
  std::vector<std::vector<SeenAttempt>> seen(record.contest.problems.size());
  for (const ContestAttempt& attempt : record.attempts) {
    if (record.teams[attempt.team].id == team && record.counts(attempt))
      seen[attempt.problem].push_back({&attempt, !attempt.verdict});
  }
  std::vector<BestGroups> best(seen.size());
  for (std::size_t i = 0; i < seen.size(); ++i) {
    BoardCell cell;
    std::ranges::sort(seen[i], {}, &SeenAttempt::moment);
    fill_ioi_cell(seen[i], cell, &best[i].groups);
    best[i].score = cell.score;
  }
  return best;
}

void add_up(const Contest& contest, BoardRow& row) {
  row.solved = 0;
  row.penalty = 0;
  row.score = 0;
  row.last_gain = {};
  for (const BoardCell& cell : row.cells) {
    row.score += cell.score;
    row.last_gain = std::max(row.last_gain, cell.time);
    if (!cell.solved) continue;
    ++row.solved;
    if (contest.rules != Rules::icpc) continue;
    row.penalty += minute_of(cell.time) + minute_of(contest.penalty) * (cell.judged - 1);
  }
}

bool is_listed_above(const ContestRecord& record, const BoardRow& one, const BoardRow& other) {
  const std::partial_ordering order = compare_results(record.contest.rules, one, other);
  if (std::is_neq(order)) return std::is_lt(order);
  return std::pair(lowercase(record.teams[one.team].name), one.team) <
         std::pair(lowercase(record.teams[other.team].name), other.team);
}

}  // namespace grader
