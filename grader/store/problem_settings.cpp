#include "store/problem_settings.hpp"

#include "store/connection.hpp"

namespace grader {
namespace {

bool is_earlier_problem(Database& database, const std::string& problem) {
  return database.connection().exists("SELECT 1 FROM earlier_problems WHERE problem = ?", problem);
}

}  // namespace

ProblemSettings load_problem_settings(Database& database, const std::string& problem) {
  Query row = database.connection().query(
      "SELECT hidden, opens_at, deadline FROM problem_settings WHERE problem = ?", problem);
  ProblemSettings settings;
  if (row.next()) row.get(settings.hidden, settings.window.opens, settings.window.due);
  settings.is_earlier = is_earlier_problem(database, problem);
  return settings;
}

std::map<std::string, ProblemSettings> all_problem_settings(Database& database) {
  Query rows = database.connection().query(
      "SELECT problem, hidden, opens_at, deadline FROM problem_settings");
  std::map<std::string, ProblemSettings> all;
  while (rows.next()) {
    ProblemSettings& settings = all[rows.get<std::string>()];
    rows.get(settings.hidden, settings.window.opens, settings.window.due);
  }
  for (const std::string& problem :
       database.connection().values<std::string>("SELECT problem FROM earlier_problems")) {
    all[problem].is_earlier = true;
  }
  return all;
}

void save_problem_settings(Database& database, const std::string& problem,
                           const ProblemSettings& settings) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run("INSERT OR REPLACE INTO problem_settings VALUES (?, ?, ?, ?)", problem, settings.hidden,
         settings.window.opens, settings.window.due);
  transaction.commit();
}

bool lacks_earlier_problems(Database& database) {
  return is_earlier_problem(database, "");
}

void save_earlier_problems(Database& database, const std::vector<std::string>& problems) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  if (db.run("DELETE FROM earlier_problems WHERE problem = ''") == 0) return;
  for (const std::string& problem : problems)
    db.run("INSERT OR IGNORE INTO earlier_problems VALUES (?)", problem);
  transaction.commit();
}

}  // namespace grader
