#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

void add_problem_versions(Connection& db) {
  db.execute(R"sql(
-- A version outlives its author, so user_id is no foreign key. It is 0 for the operator.
CREATE TABLE problem_versions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem TEXT NOT NULL,
  number INTEGER NOT NULL,
  user_id INTEGER NOT NULL,
  made_at INTEGER NOT NULL,
  summary TEXT NOT NULL,
  manifest TEXT NOT NULL,
  source TEXT NOT NULL,
  size INTEGER NOT NULL,
  added INTEGER NOT NULL,
  state INTEGER NOT NULL,
  stamp TEXT NOT NULL,
  owner TEXT NOT NULL,
  checks TEXT NOT NULL,
  UNIQUE (problem, number)
) STRICT;
CREATE INDEX versions_by_author ON problem_versions (user_id);

ALTER TABLE activity ADD COLUMN user_id INTEGER NOT NULL DEFAULT 0;
CREATE INDEX activity_by_user ON activity (user_id);

-- What counts towards a teacher's time in an hour. `used` is in microseconds.
CREATE TABLE time_spent (
  user_id INTEGER NOT NULL,
  ended_at INTEGER NOT NULL,
  used INTEGER NOT NULL
) STRICT;
)sql");
}

}  // namespace grader
