#include "store/removed_problems.hpp"

#include "store/connection.hpp"

namespace grader {

ProblemUse use_of_problem(Database& database, const std::string& problem) {
  Connection& db = database.connection();
  ProblemUse use;
  use.submissions =
      db.value<int>("SELECT count(*) FROM submissions WHERE problem = ?", problem).value_or(0);
  use.jobs =
      db.value<int>(
            "SELECT count(*) FROM jobs WHERE problem = ? AND kind NOT IN ('import', 'check')",
            problem)
          .value_or(0);
  use.events = db.values<std::string>(
      "SELECT DISTINCT name FROM event_problems p JOIN event_refs e ON e.id = p.event_id "
      "WHERE p.problem = ? ORDER BY 1",
      problem);
  return use;
}

void retire_problem(Database& database, const std::string& problem, const std::string& former_id) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run("UPDATE submissions SET problem = ? WHERE problem = ?", former_id, problem);
  // One that was never in use takes no `former_id` for itself, so the id may have versions already.
  db.run(
      "UPDATE problem_versions SET problem = ?1, number = number + "
      "  (SELECT coalesce(max(number), 0) FROM problem_versions WHERE problem = ?1) "
      "WHERE problem = ?2",
      former_id, problem);
  db.run("UPDATE adjustments SET problem = ? WHERE problem = ?", former_id, problem);
  db.run(
      "DELETE FROM test_previews "
      "WHERE suggestion_id IN (SELECT id FROM suggestions WHERE problem = ?)",
      problem);
  for (const char* table : {"improvements", "drafts", "problem_settings", "problem_grants",
                            "suggestions", "stressed", "reviews", "earlier_problems"}) {
    db.run(fmt::format("DELETE FROM {} WHERE problem = ?", table), problem);
  }
  transaction.commit();
}

}  // namespace grader
