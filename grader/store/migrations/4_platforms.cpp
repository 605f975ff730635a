#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

void add_platforms(Connection& db) {
  db.execute(R"sql(
-- All hosted Canvas sites share one issuer, so it takes the client id too to name a platform.
CREATE TABLE platforms (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL COLLATE NOCASE UNIQUE,
  issuer TEXT NOT NULL,
  client_id TEXT NOT NULL,
  auth_url TEXT NOT NULL,
  token_url TEXT NOT NULL,
  keys_url TEXT NOT NULL,
  token_audience TEXT NOT NULL,
  deployments TEXT NOT NULL,  -- A JSON list, like the next.
  service_urls TEXT NOT NULL,
  trusts_addresses INTEGER NOT NULL,
  paused INTEGER NOT NULL,
  outage TEXT NOT NULL DEFAULT '',
  UNIQUE (issuer, client_id)
) STRICT;

CREATE TABLE platform_invites (
  digest TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE course_links (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  platform_id INTEGER NOT NULL REFERENCES platforms ON DELETE CASCADE,
  context TEXT NOT NULL,
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  title TEXT NOT NULL DEFAULT '',
  roster_url TEXT NOT NULL DEFAULT '',
  groups_url TEXT NOT NULL DEFAULT '',
  columns_url TEXT NOT NULL DEFAULT '',
  read_due INTEGER NOT NULL DEFAULT 0,
  read_at INTEGER,
  read_error TEXT NOT NULL DEFAULT '',
  UNIQUE (platform_id, context)
) STRICT;
CREATE INDEX links_of_course ON course_links (course_id);

-- What the platform last said of a person. The role is NULL once they have left.
CREATE TABLE link_members (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  link_id INTEGER NOT NULL REFERENCES course_links ON DELETE CASCADE,
  subject TEXT NOT NULL,
  user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
  role INTEGER,
  sections TEXT NOT NULL,
  listed INTEGER NOT NULL,
  changed_at INTEGER NOT NULL,
  UNIQUE (link_id, subject)
) STRICT;
CREATE INDEX links_of_user ON link_members (user_id);

-- People in the latest roster who may or may not be the owners of accounts with their names.
CREATE TABLE unmatched_people (
  link_id INTEGER NOT NULL REFERENCES course_links ON DELETE CASCADE,
  subject TEXT NOT NULL,
  full_name TEXT NOT NULL,
  email TEXT NOT NULL,
  alike_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
  PRIMARY KEY (link_id, subject, alike_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX unmatched_like_user ON unmatched_people (alike_id);

CREATE TABLE grade_columns (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  link_id INTEGER NOT NULL REFERENCES course_links ON DELETE CASCADE,
  url TEXT NOT NULL,
  event_id INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
  listed_as TEXT,
  UNIQUE (link_id, url)
) STRICT;
CREATE INDEX columns_of_event ON grade_columns (event_id);

-- The grade that the platform should have. `due_at` is NULL once it has taken just that.
CREATE TABLE grade_outbox (
  column_id INTEGER NOT NULL REFERENCES grade_columns ON DELETE CASCADE,
  member_id INTEGER NOT NULL REFERENCES link_members ON DELETE CASCADE,
  points REAL,
  max_points REAL NOT NULL,
  changed_at INTEGER NOT NULL,
  due_at INTEGER,
  tries INTEGER NOT NULL DEFAULT 0,
  error TEXT NOT NULL DEFAULT '',
  arrived_at INTEGER,
  PRIMARY KEY (column_id, member_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX grades_of_member ON grade_outbox (member_id);
CREATE INDEX due_grades ON grade_outbox (due_at) WHERE due_at IS NOT NULL;
)sql");
}

}  // namespace grader
