#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "contest/record.hpp"

namespace grader {

struct BoardCell {
  /// Under ICPC rules, the tries that cost a penalty and the first accepted one. Under IOI rules,
  /// all that have a result.
  int judged = 0;
  int pending = 0;
  bool solved = false;
  bool first = false;     ///< No official team solved it earlier, or may yet turn out to have.
  bool upsolved = false;  ///< Solved only after the team's time was up.
  double score = 0;       ///< IOI: out of 100.
  ContestTime time{};     ///< When it was solved, or that score was reached.

  bool operator==(const BoardCell&) const = default;
};

struct BoardRow {
  std::size_t team = 0;  ///< Its place in ContestRecord::teams.
  /// Equal teams share a rank: 1, 2, 2, 4. A virtual team has the rank that it would have had, and
  /// lowers nobody else's. A guest or a disqualified team has 0.
  int rank = 0;
  int solved = 0;
  std::int64_t penalty = 0;  ///< ICPC: in minutes.
  double score = 0;          ///< Under IOI rules.
  ContestTime last_gain{};
  std::vector<BoardCell> cells;

  double max_score() const { return 100 * static_cast<double>(cells.size()); }
  /// Under ICPC rules, the row for which this is less ranks higher, and equal rows share a rank.
  std::array<std::int64_t, 3> icpc_order() const {
    return {-solved, penalty, minute_of(last_gain)};
  }
  bool operator==(const BoardRow&) const = default;
};

struct Board {
  std::shared_ptr<const ContestRecord> record;
  BoardView view;
  std::vector<BoardRow> rows;  ///< By rank, then by name; the unranked last.

  const Contest& contest() const { return record->contest; }
  const Team& team_of(const BoardRow& row) const { return record->teams[row.team]; }
  /// Empty if the view keeps the problems secret.
  std::span<const ContestProblem> problems() const;
};

/// Ranks by the contest's rules. Only the attempts' own times matter, and not their order.
Board rank_teams(std::shared_ptr<const ContestRecord> record, const BoardView& view = {});

/// What a team has earned on one problem under IOI rules.
struct BestGroups {
  double score = 0;
  std::vector<SubtaskScore> groups;  ///< The best on each. Empty until a result has groups.
};

/// One for each problem, whatever the freeze. Empty under ICPC rules.
std::vector<BestGroups> best_groups(const ContestRecord& record, TeamId team);

/// Sets a row's totals from its cells.
void add_up(const Contest& contest, BoardRow& row);

/// Whether `one` comes before `other` on a board: by results, and then by name.
bool is_listed_above(const ContestRecord& record, const BoardRow& one, const BoardRow& other);

}  // namespace grader
