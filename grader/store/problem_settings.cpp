#include "store/problem_settings.hpp"

#include "store/rows.hpp"

namespace grader {

ProblemSettings load_problem_settings(Database& database, const std::string& problem) {
  Query row = database.connection().query(
      "SELECT hidden, opens_at, deadline FROM problem_settings WHERE problem = ?", problem);
  ProblemSettings settings;
  if (row.next()) row.get(settings.hidden, settings.opens_at, settings.deadline);
  return settings;
}

std::map<std::string, ProblemSettings> all_problem_settings(Database& database) {
  Query rows = database.connection().query(
      "SELECT problem, hidden, opens_at, deadline FROM problem_settings");
  std::map<std::string, ProblemSettings> all;
  while (rows.next()) {
    ProblemSettings& settings = all[rows.get<std::string>()];
    rows.get(settings.hidden, settings.opens_at, settings.deadline);
  }
  return all;
}

void save_problem_settings(Database& database, const std::string& problem,
                           const ProblemSettings& settings) {
  if (settings.opens_at && settings.deadline && *settings.deadline < *settings.opens_at) {
    throw InputError("the deadline, {}, is before the opening time, {}",
                     format_timestamp(*settings.deadline), format_timestamp(*settings.opens_at));
  }
  Connection& db = database.connection();
  Transaction transaction(db, Transaction::Kind::durable);
  const bool moved = load_problem_settings(database, problem).deadline != settings.deadline;
  db.run("INSERT OR REPLACE INTO problem_settings VALUES (?, ?, ?, ?)", problem, settings.hidden,
         settings.opens_at, settings.deadline);
  if (moved) refresh_best_scores(db, problem);
  transaction.commit();
}

void set_struck(Database& database, SubmissionId id, bool struck) {
  Connection& db = database.connection();
  Transaction transaction(db, Transaction::Kind::durable);
  db.run("UPDATE submissions SET struck = ? WHERE id = ?", struck, id);
  refresh_best_score(db, id);
  transaction.commit();
}

}  // namespace grader
