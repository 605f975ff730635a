#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

void add_rubrics_and_regrades(Connection& db) {
  db.execute(R"sql(
-- A mark outlives its item, and counts again if that is put back. Staff are named in text, as in
-- comments, so that deleting their account deletes no mark or answer.
CREATE TABLE rubric_marks (
  event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  user_id INTEGER NOT NULL REFERENCES users,
  item TEXT NOT NULL,
  points REAL NOT NULL,
  author TEXT NOT NULL,
  seen INTEGER NOT NULL,  -- The latest submission that its author knew of, or 0.
  PRIMARY KEY (event_id, user_id, item)
) STRICT, WITHOUT ROWID;
CREATE INDEX marks_of_user ON rubric_marks (user_id);

-- Whose work each marker opened last.
CREATE TABLE marking_visits (
  event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  marker_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
  user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
  opened_at INTEGER NOT NULL,
  PRIMARY KEY (event_id, marker_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX visits_by_marker ON marking_visits (marker_id);
CREATE INDEX visits_to_user ON marking_visits (user_id);

-- A reply keeps the words of its comment, which staff may remove.
CREATE TABLE regrades (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  user_id INTEGER NOT NULL REFERENCES users,
  comment_id INTEGER REFERENCES comments ON DELETE SET NULL,
  comment_text TEXT NOT NULL,
  text TEXT NOT NULL,
  asked_at INTEGER NOT NULL,
  answer TEXT NOT NULL DEFAULT '',
  author TEXT NOT NULL DEFAULT '',
  answered_at INTEGER
) STRICT;
CREATE INDEX regrades_of_event ON regrades (event_id);
CREATE INDEX regrades_of_user ON regrades (user_id);
CREATE INDEX replies_to_comment ON regrades (comment_id);
)sql");
}

}  // namespace grader
