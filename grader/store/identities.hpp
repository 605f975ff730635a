#pragma once

#include <cstdint>
#include <string>

#include "model/report.hpp"
#include "store/accounts.hpp"
#include "store/database.hpp"

// Changes to who is who. Each reaches every table that has a foreign key to the user.
namespace grader {

std::int64_t count_submissions_of(Database& database, const User& user);

/// Throws InputError if the name is not valid or is another user's.
void rename_user(Database& database, const User& user, const std::string& name);

/// Gives all that `from` has to `into`, and deletes `from`. Where both have something, that of
/// `into` stays, but the later extension does. Throws InputError if their points by hand differ.
void merge_users(Database& database, const User& from, const User& into);

/// Deletes the user with their submissions, results and marks. No id is used again.
void delete_user(Database& database, const User& user);

/// Deletes the submission with its results and comments. Call it inside a transaction.
void delete_submission(Database& database, SubmissionId id);

}  // namespace grader
