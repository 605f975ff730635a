#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

// The teams of an assignment are in `teams` and `event_members`, as a contest's are.
void add_teams_and_exams(Connection& db) {
  db.execute(R"sql(
CREATE TABLE invitations (
  event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  inviter_id INTEGER NOT NULL REFERENCES users,
  invitee_id INTEGER NOT NULL REFERENCES users,
  PRIMARY KEY (event_id, inviter_id, invitee_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX invitations_from ON invitations (inviter_id);
CREATE INDEX invitations_to ON invitations (invitee_id);

-- Two whom staff parted after their team had handed in work.
CREATE TABLE former_partners (
  event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  user_id INTEGER NOT NULL REFERENCES users,
  partner_id INTEGER NOT NULL REFERENCES users,
  PRIMARY KEY (event_id, user_id, partner_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX former_partners_of_user ON former_partners (user_id);
CREATE INDEX former_partners_of_partner ON former_partners (partner_id);

CREATE TABLE accommodations (
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  user_id INTEGER NOT NULL REFERENCES users,
  factor REAL NOT NULL,
  PRIMARY KEY (course_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX accommodations_of_user ON accommodations (user_id);

-- The factor is the one that the student had then, so a later one changes no past exam. The extra
-- time is in microseconds.
CREATE TABLE sittings (
  event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  user_id INTEGER NOT NULL REFERENCES users,
  started_at INTEGER NOT NULL,
  finished_at INTEGER,
  factor REAL NOT NULL,
  extra INTEGER NOT NULL,
  PRIMARY KEY (event_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX sittings_of_user ON sittings (user_id);

-- What was last saved within a sitting, until it is handed in.
CREATE TABLE exam_drafts (
  event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  user_id INTEGER NOT NULL REFERENCES users,
  problem TEXT NOT NULL,
  saved_at INTEGER NOT NULL,
  language TEXT NOT NULL,
  has_files INTEGER NOT NULL,
  text TEXT NOT NULL,
  UNIQUE (event_id, user_id, problem)
) STRICT;
CREATE INDEX exam_drafts_of_user ON exam_drafts (user_id);

CREATE TABLE collected_drafts (
  submission_id INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
  event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE
) STRICT;
CREATE INDEX collected_drafts_of_event ON collected_drafts (event_id);
)sql");
}

}  // namespace grader
