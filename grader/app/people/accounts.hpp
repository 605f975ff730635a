#pragma once

// What admins do to accounts. Only another admin can change an admin's account, which also keeps
// the site from losing its last one.

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "app/caller.hpp"
#include "store/accounts.hpp"
#include "store/user_name.hpp"

namespace grader::app {

/// An account, with a secret that is shown only now.
struct Credential {
  User user;
  std::string secret;
};

/// Ordered by name.
std::vector<User> all_accounts(const Caller& caller);

/// The ids of those that have an API token.
std::set<PersonId> accounts_with_tokens(const Caller& caller);

/// Throws NotFound, which suggests the nearest name.
User account_of(const Caller& caller, const std::string& name);

User account_of(const Caller& caller, PersonId person);

/// For any caller who may name any account, such as a teacher who adds a member. Only an admin is
/// told of similar names.
PersonId person_named(const Caller& caller, const std::string& name);

/// Like person_named(), but an unknown name gives the id that nobody has.
PersonId person_or_nobody(const Caller& caller, const std::string& name);

/// Makes an account with a generated password. If a submission has made a user of that name
/// already, the account takes over that user and their work.
Credential add_account(const Caller& caller, const std::string& name, bool admin);

/// Ends the user's sessions, and revokes their API token.
Credential reset_password(const Caller& caller, PersonId person);

/// Replaces the user's API token. Users may renew and revoke their own, and the operator anyone's.
Credential renew_token(const Caller& caller, PersonId person);

User revoke_token(const Caller& caller, PersonId person);

User set_role(const Caller& caller, PersonId person, bool admin);
User set_enabled(const Caller& caller, PersonId person, bool enabled);

}  // namespace grader::app
