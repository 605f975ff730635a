#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/ids.hpp"
#include "store/database.hpp"
#include "store/passwords.hpp"

// A `name` is as typed: see user_name_key(). Changing a user who does not exist throws NotFound.
// Tokens, sessions and the first-admin link are stored as digests, so each is seen only once.
namespace grader {

struct User {
  PersonId id{};
  std::string name;
  bool admin = false;
  bool disabled = false;
  std::optional<PasswordHash> password;  ///< Missing if they have never been given one.
  Timestamp created_at{};
  std::string full_name;  ///< Empty if it is not known, like the next.
  std::string email;
  bool has_login = false;  ///< A platform or a provider can log them in.
};

std::optional<User> find_user(Database& database, std::string_view name);

/// Throws NotFound, which suggests the nearest name. That gives names away, so show it only to
/// admins.
User load_user(Database& database, std::string_view name);

/// Throws NotFound.
User load_user(Database& database, PersonId id);

/// Makes an account with no password, unless there is one of that name.
PersonId find_or_add_user(Database& database, std::string_view name);

/// Ordered by name.
std::vector<User> list_users(Database& database);

struct NewUser {
  std::string name;
  PasswordHash password;
  bool admin = false;
  /// Whether it may take over a user with no password, and so that user's submissions. Only an
  /// admin may ask for this.
  bool adopt = false;
};

/// Throws InputError if the name is not valid or is taken.
User add_user(Database& database, const NewUser& user);

/// Ends the user's sessions, and revokes their API token.
void set_password(Database& database, PersonId user, const PasswordHash& password);

void set_admin(Database& database, PersonId user, bool admin);

/// A disabled user's sessions end, and their token is refused. Their scores stay.
void set_disabled(Database& database, PersonId user, bool disabled);

/// Makes the user's API token, in place of the one before.
std::string issue_token(Database& database, PersonId user);

void revoke_token(Database& database, PersonId user);

std::set<PersonId> users_with_tokens(Database& database);

/// Nothing if the token is unknown or its user is disabled.
std::optional<User> user_of_token(Database& database, std::string_view token);

/// Makes the value of a session cookie, for `user` as loaded for the check of their password.
/// Throws InputError if they are disabled, or the password has changed since. The value starts with
/// `prefix`, and is void without it.
std::string start_session(Database& database, const User& user, Duration lifetime,
                          const std::string& prefix = "");

/// The secret of a link that logs the user in once, in place of any earlier one.
std::string issue_entry_secret(Database& database, PersonId user, Duration lifetime);

/// Nothing if the secret is unknown, used or expired.
std::optional<User> user_of_entry_secret(Database& database, std::string_view secret, bool use_up);

/// Nothing if the session is unknown, ended or expired.
std::optional<User> user_of_session(Database& database, std::string_view session);

void end_session(Database& database, std::string_view session);

/// The secret of a link that makes the first admin, in place of any earlier one. Nothing once there
/// is an admin who is not disabled.
std::optional<std::string> issue_first_admin_secret(Database& database);

bool is_first_admin_secret(Database& database, std::string_view secret);

/// Uses up the secret, unless the name is refused. Throws NotFound if it is not the current one.
User add_first_admin(Database& database, std::string_view secret, const std::string& name,
                     const PasswordHash& password);

}  // namespace grader
