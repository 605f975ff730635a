#pragma once

// The keys with which the judge signs what it sends to platforms. The first is made when it is
// first needed.

#include <string>

#include "app/caller.hpp"
#include "campus/jwt.hpp"

namespace grader::app {

/// A token that the newest key has signed.
std::string signed_by_judge(Database& database, const campus::Json& claims);

/// The JWK set that anyone may read.
campus::Json published_keys(Database& database);

/// For admins. A new key signs from now on, and its id is returned. The earlier ones stay published
/// for a day, for tokens that are on their way, unless they are `revoked`.
std::string rotate_keys(const Caller& caller, bool revoked);

}  // namespace grader::app
