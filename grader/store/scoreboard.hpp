#pragma once

#include <string>
#include <vector>

#include "model/report.hpp"
#include "store/database.hpp"

// Late and struck submissions do not count, nor does a JE. A rejudge that ends in JE leaves the
// score that the submission had.
namespace grader {

struct BestScore {
  std::string problem;
  double score = 0;
  SubmissionId submission = 0;  ///< The first that earned it.
  bool operator==(const BestScore&) const = default;
};

struct UserScores {
  std::string user;
  std::vector<BestScore> best;  ///< In the order of the problems' ids.
};

/// Each user who has a submission that counts, in no stated order.
std::vector<UserScores> load_scoreboard(Database& database);

/// One user's part of it. Empty for an unknown user.
std::vector<BestScore> best_scores_of(Database& database, const std::string& user);

}  // namespace grader
