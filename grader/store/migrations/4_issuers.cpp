#include "store/connection.hpp"
#include "store/schema.hpp"

namespace grader {

void add_issuers(Connection& db) {
  db.execute(R"sql(
CREATE TABLE logins (
  issuer TEXT NOT NULL,
  subject TEXT NOT NULL,
  user_id INTEGER NOT NULL REFERENCES users,
  verified_email TEXT NOT NULL,
  -- It found its account by what a class list says, and has not been used yet.
  claimed INTEGER NOT NULL,
  PRIMARY KEY (issuer, subject)
) STRICT, WITHOUT ROWID;
CREATE INDEX logins_of_user ON logins (user_id);
-- Its names and address are what an issuer said, and its owner may have typed them there.
ALTER TABLE users ADD COLUMN self_described INTEGER NOT NULL DEFAULT 0;
CREATE INDEX users_by_email ON users (email COLLATE NOCASE);
CREATE INDEX users_by_full_name ON users (full_name COLLATE NOCASE);

CREATE TABLE signing_keys (
  id INTEGER PRIMARY KEY,
  private_jwk TEXT NOT NULL,
  published_until INTEGER  -- NULL for the one that signs.
) STRICT;
)sql");
}

}  // namespace grader
