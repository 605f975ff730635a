#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "store/accounts.hpp"
#include "store/scoreboard.hpp"

namespace grader {

struct StandingsProblem {
  std::string id;
  double points = 0;  ///< What a score of 100 is worth.
};

struct Standing {
  struct Cell {
    double score = 0;
    double points = 0;
    SubmissionId submission = 0;
  };

  int rank = 0;  ///< Equal totals share one: 1, 2, 2, 4.
  std::string user;
  double total = 0;
  std::vector<std::optional<Cell>> cells;  ///< One for each problem; empty if it was not tried.
};

struct Standings {
  std::vector<StandingsProblem> problems;
  std::vector<Standing> rows;  ///< By rank, then by name.
};

/// `scores` on `problems`, and an empty entry for each student who has none: a gradebook shows who
/// handed in nothing. Admins and disabled users are not students.
std::vector<UserScores> with_everyone(std::vector<UserScores> scores,
                                      const std::vector<StandingsProblem>& problems,
                                      const std::vector<User>& users);

/// Counts `problems` alone, and leaves out a user whose scores are all on other ones.
Standings make_standings(std::vector<StandingsProblem> problems, std::vector<UserScores> scores);

std::string standings_text(const Standings& standings, bool colour);

/// The columns rank, user, one for each problem's points, and total.
std::string standings_csv(const Standings& standings);

/// {"rank", "user", "total", "problems": {ID: {"score", "points", "submission"}}}
nlohmann::json standing_json(const Standings& standings, const Standing& row);

}  // namespace grader
