#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "app/problems/problems.hpp"
#include "contest/ranking.hpp"

namespace grader::app {

struct ScoreboardChoice {
  std::optional<std::string> problem;  ///< Count this one alone.
  bool scored_problems_only = false;   ///< Leave out those on which nobody has a score.
  bool every_student = false;  ///< List students with no score too. Only an admin may ask for that.
  RowRange with_cells;
};

struct Scoreboard {
  Standings standings;
  std::map<std::string, std::string> titles;  ///< By problem.
  /// The problems that have scores but no column, since they have been removed. Only admins get
  /// them.
  std::vector<std::string> removed;
  /// One entry for each problem that has no column because it cannot be read. An admin gets the
  /// mistake's text, and others get "".
  std::vector<std::string> unreadable;
};

bool has_scoreboard(const Caller& caller);

/// Ranks practice on the problems that the caller may see.
Scoreboard scoreboard(const Caller& caller, const ScoreboardChoice& choice = {});

/// The scoreboard to hand on as grades, for an admin. A problem that cannot be read has no known
/// worth, so that is an InputError and not a missing column.
Scoreboard grades(const Caller& caller, const ScoreboardChoice& choice);

/// The caller's own best score on each of `problems`. Where all their work was late, it has a
/// penalty of 100.
std::vector<std::optional<BestScore>> own_scores(const Caller& caller,
                                                 const std::vector<VisibleProblem>& problems);

}  // namespace grader::app
