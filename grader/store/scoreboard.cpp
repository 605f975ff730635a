#include "store/scoreboard.hpp"

#include "store/rows.hpp"

namespace grader {
namespace {

void refresh_one_best(Connection& db, std::int64_t user, const std::string& problem) {
  db.run("DELETE FROM best_scores WHERE user_id = ? AND problem = ?", user, problem);
  db.run(
      "INSERT INTO best_scores SELECT user_id, problem, standing_score, id "
      "FROM submissions INDEXED BY by_score "
      "WHERE user_id = ?1 AND problem = ?2 AND standing_score IS NOT NULL AND struck = 0 "
      "  AND (submitted_at > (SELECT deadline FROM problem_settings WHERE problem = ?2)) IS NOT 1 "
      "ORDER BY standing_score DESC, submitted_at, id LIMIT 1",
      user, problem);
}

BestScore best_score_from(Query& row) {
  BestScore best;
  row.get(best.problem, best.score, best.submission);
  return best;
}

}  // namespace

void refresh_best_score(Connection& db, SubmissionId id) {
  Query row = db.query("SELECT user_id, problem FROM submissions WHERE id = ?", id);
  if (!row.next()) throw_no_submission(id);
  const auto user = row.get<std::int64_t>();
  refresh_one_best(db, user, row.get<std::string>());
}

void refresh_best_scores(Connection& db, const std::string& problem) {
  Query users = db.query("SELECT DISTINCT user_id FROM submissions WHERE problem = ?", problem);
  while (users.next()) refresh_one_best(db, users.get<std::int64_t>(), problem);
}

std::vector<UserScores> load_scoreboard(Database& database) {
  Query rows = database.connection().query(
      "SELECT id, problem, score, submission_id, name "
      "FROM users CROSS JOIN best_scores ON user_id = id ORDER BY id, problem");
  std::vector<UserScores> board;
  std::optional<std::int64_t> last_user;
  while (rows.next()) {
    const auto user = rows.get<std::int64_t>();
    BestScore best = best_score_from(rows);
    if (std::exchange(last_user, user) != user) board.push_back({rows.get<std::string>()});
    board.back().best.push_back(std::move(best));
  }
  return board;
}

std::vector<BestScore> best_scores_of(Database& database, const std::string& user) {
  Connection& db = database.connection();
  Query rows = db.query(
      "SELECT problem, score, submission_id FROM best_scores WHERE user_id = ? ORDER BY problem",
      user_id_of(db, user));
  std::vector<BestScore> scores;
  while (rows.next()) scores.push_back(best_score_from(rows));
  return scores;
}

}  // namespace grader
