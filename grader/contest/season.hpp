#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "contest/board.hpp"

namespace grader {

struct SeasonResult {
  int rank = 0;
  double points = 0;
  bool counts = true;  ///< False if it is not among the team's best.
};

struct SeasonRow {
  int rank = 0;
  std::string team;
  double total = 0;
  std::vector<std::optional<SeasonResult>> results;  ///< One for each contest.
};

struct Season {
  std::vector<std::shared_ptr<const Board>> boards;
  std::vector<SeasonRow> rows;  ///< By rank, then by name.
};

/// Rank R among N ranked teams earns 100 × (N − R + 1) / N, and a team with no score earns nothing.
/// A team's `best` results count. Teams are matched across contests by name. Ghosts get no row, but
/// count towards the others' ranks.
Season rank_season(std::vector<std::shared_ptr<const Board>> boards, std::size_t best);

}  // namespace grader
