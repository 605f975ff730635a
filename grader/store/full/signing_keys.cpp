#include "store/full/signing_keys.hpp"

#include "store/connection.hpp"

namespace grader {

std::vector<std::string> load_signing_keys(Database& database) {
  Connection& db = database.connection();
  return db.values<std::string>(
      "SELECT private_jwk FROM signing_keys WHERE (published_until <= ?) IS NOT 1 ORDER BY id DESC",
      db.now());
}

void add_first_signing_key(Database& database, const std::string& key) {
  Transaction transaction(database.connection(), Durability::durable);
  if (load_signing_keys(database).empty()) add_signing_key(database, key, {});
  transaction.commit();
}

void add_signing_key(Database& database, const std::string& key, Duration overlap) {
  Connection& db = database.connection();
  const Timestamp now = db.now();
  db.run("UPDATE signing_keys SET published_until = min(coalesce(published_until, ?1), ?1)",
         std::chrono::floor<Timestamp::duration>(now + overlap));
  db.run("DELETE FROM signing_keys WHERE published_until <= ?", now);
  db.run("INSERT INTO signing_keys (private_jwk) VALUES (?)", key);
}

}  // namespace grader
