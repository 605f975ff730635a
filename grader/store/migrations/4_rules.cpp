#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

void add_course_rules(Connection& db) {
  db.execute(R"sql(
ALTER TABLE courses ADD COLUMN rules TEXT NOT NULL DEFAULT '[0]';
ALTER TABLE courses ADD COLUMN score_changes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN closes_at INTEGER;
ALTER TABLE extensions ADD COLUMN closes_at INTEGER;

CREATE TABLE section_members (
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
  section TEXT NOT NULL,
  PRIMARY KEY (course_id, user_id, section)
) STRICT, WITHOUT ROWID;
CREATE INDEX sections_of_user ON section_members (user_id);

CREATE TABLE section_times (
  event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  section TEXT NOT NULL,
  opens_at INTEGER,
  due_at INTEGER,
  closes_at INTEGER,
  PRIMARY KEY (event_id, section)
) STRICT, WITHOUT ROWID;

-- Where the last submission counts, it need not be an improvement. With `struck` among its
-- columns, SQLite sees that the index alone answers a query.
CREATE INDEX scored_in_event
  ON submissions (event_id, user_id, problem, submitted_at, standing_score, struck)
  WHERE event_id > 0 AND standing_score IS NOT NULL AND struck = 0;

CREATE TRIGGER count_score_changes AFTER UPDATE OF standing_score, struck ON submissions
WHEN new.event_id > 0 BEGIN
  UPDATE courses SET score_changes = score_changes + 1
  WHERE id = (SELECT course_id FROM events WHERE id = new.event_id);
END;
)sql");
}

}  // namespace grader
