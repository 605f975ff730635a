#pragma once

// How admins rename, merge and delete accounts.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "store/accounts.hpp"

namespace grader::app {

/// A value that is missing stays as it is.
struct NewNames {
  std::optional<std::string> user;
  std::optional<std::string> full_name;
  std::optional<std::string> email;
};

/// Their password, sessions, token and work stay.
User rename_account(const Caller& caller, PersonId person, const NewNames& names);

struct AccountWork {
  User user;
  std::int64_t submissions = 0;
  std::size_t courses = 0;

  /// "3 submissions and 1 course membership"
  std::string shown() const;
};

/// What a merge would move, or a deletion remove.
AccountWork work_of_account(const Caller& caller, PersonId person);

/// Returns what `from` had. See merge_users().
AccountWork merge_accounts(const Caller& caller, PersonId from, PersonId into);

/// Returns what was deleted with the account.
AccountWork delete_account(const Caller& caller, PersonId person);

/// Finds the accounts whose user name, full name or e-mail address holds each word of `typed`,
/// whatever the accents. Ordered by name.
std::vector<User> accounts_like(const Caller& caller, const std::string& typed);

}  // namespace grader::app
