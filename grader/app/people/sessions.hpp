#pragma once

// How people show who they are, and make or change their own account.

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "app/caller.hpp"
#include "app/people/accounts.hpp"
#include "store/accounts.hpp"

namespace grader::app {

inline constexpr Duration session_lifetime = std::chrono::days(14);

/// Each returns a stranger if the secret is not a current one.
Actor actor_of_token(Backend& backend, std::string_view token);
Actor actor_of_session(Backend& backend, std::string_view session);

/// Looks again at an actor who was identified some time ago. Returns a stranger if their account is
/// gone or disabled.
Actor as_they_are_now(Backend& backend, const Actor& actor);

/// How long the refusal of an unknown name takes. A quick one shows that the name is nobody's,
/// unless the caller delays the answer.
enum class UnknownName { just_as_slow, refused_at_once };

/// Throws Forbidden unless the password is that user's. `address` is for the log. If
/// `has_matched` says that it has matched this user's present hash before, it is not hashed again.
User check_password(const Caller& caller, const std::string& name, const std::string& password,
                    const std::string& address, UnknownName unknown = UnknownName::just_as_slow,
                    const std::function<bool(const User&)>& has_matched = {});

/// Whether the password has the form of those that admins hand out. There are 2^78 of those, so
/// guesses at them need no limit.
bool is_beyond_guessing(std::string_view password);

/// Returns a cookie's value that shows a browser to have been logged in as `user`. It holds until
/// their password changes, and gives no access.
std::string browser_mark(const User& user);
bool is_browser_mark(const Caller& caller, const std::string& name, const std::string& mark);

/// Starts a session for a user that one of these functions gave, and returns its secret.
std::string log_in(const Caller& caller, const User& user);
/// The same, but the session has no admin's rights, whatever the account has.
std::string log_in_as_ordinary(const Caller& caller, const User& user);
/// Throws Forbidden in a session that has fewer rights than its account, so that it cannot make
/// itself a password, a token or a login that has them all.
void require_own_rights(const Caller& caller);
void log_out(const Caller& caller, std::string_view session);

/// Ends the caller's sessions, and revokes their API token. Check their current password first.
User change_own_password(const Caller& caller, const std::string& password);

/// Throws Forbidden unless visitors may make their own accounts.
void require_registration(const Caller& caller);
User register_account(const Caller& caller, const std::string& name, const std::string& password);

/// The secret of a new link that makes the first admin. Nothing if there is an admin.
std::optional<std::string> new_setup_secret(Backend& backend);
/// Throws NotFound unless it is the current one.
void require_setup_secret(const Caller& caller, std::string_view secret);
User set_up_first_admin(const Caller& caller, std::string_view secret, const std::string& name,
                        const std::string& password);

}  // namespace grader::app
