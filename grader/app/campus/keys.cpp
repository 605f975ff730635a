#include "app/campus/keys.hpp"

#include <chrono>
#include <vector>

#include "app/audit.hpp"
#include "app/permissions.hpp"
#include "store/full/signing_keys.hpp"

namespace grader::app {
namespace {

std::vector<std::string> judges_keys(Database& database) {
  std::vector<std::string> keys = load_signing_keys(database);
  if (!keys.empty()) return keys;
  add_first_signing_key(database, campus::new_private_key());
  return load_signing_keys(database);
}

}  // namespace

std::string signed_by_judge(Database& database, const campus::Json& claims) {
  return campus::sign(claims, judges_keys(database).front());
}

campus::Json published_keys(Database& database) {
  campus::Json set;
  for (const std::string& key : judges_keys(database)) set["keys"] += campus::public_key(key);
  return set;
}

std::string rotate_keys(const Caller& caller, bool revoked) {
  require_admin(caller.actor);
  const std::string key = campus::new_private_key();
  atomically(caller, [&] {
    add_signing_key(caller.database(), key, std::chrono::days(revoked ? 0 : 1));
    audit(caller, "keys.rotate",
          revoked ? "made a new signing key, and revoked the others" : "made a new signing key");
  });
  return campus::text_at(campus::public_key(key), "kid");
}

}  // namespace grader::app
