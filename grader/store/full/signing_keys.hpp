#pragma once

#include <string>
#include <vector>

#include "store/database.hpp"

namespace grader {

/// The private keys that are still published. The first is the one that signs.
std::vector<std::string> load_signing_keys(Database& database);

/// Stores the key, unless there is a key already.
void add_first_signing_key(Database& database, const std::string& key);

/// Makes this the key that signs. The earlier ones stay published for at most `overlap`. Call it
/// inside a transaction.
void add_signing_key(Database& database, const std::string& key, Duration overlap);

}  // namespace grader
