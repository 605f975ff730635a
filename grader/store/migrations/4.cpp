#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

void migrate_to_4(Connection& db) {
  add_problem_versions(db);
  add_course_rules(db);
  add_teams_and_exams(db);
  add_rubrics_and_regrades(db);
  add_issuers(db);
  add_platforms(db);
  index_foreign_keys(db);
}

}  // namespace grader
