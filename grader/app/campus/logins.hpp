#pragma once

// Whose account someone has, when a platform or a provider vouches for them. A *login* is an issuer
// and a subject, and belongs to one account.

#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "app/people/accounts.hpp"
#include "store/full/logins.hpp"

namespace grader::app {

/// A person as an issuer describes them. All but the login may be empty.
struct Outsider {
  Login login;
  std::string user_name;  ///< The one that they have there.
  std::string full_name;
  std::string email;
  bool email_is_verified = false;
  /// The course that they come through. Only its class lists' ids are compared with the next two.
  CourseId course = no_course;
  std::vector<std::string> fixed_ids;  ///< Ids that they cannot choose, such as the platform's own.
  std::string student_number;          ///< Some platforms let people type their own.
  bool claims_account = false;  ///< A teacher has said that they have one here under another name.
};

struct Recognition {
  /// The account that has the login, or that a verified address or a class list's id shows to be
  /// theirs. The latter is never an admin's.
  std::optional<User> account;
  /// If there is none, accounts with their name or address, which someone must decide about.
  std::vector<User> alike;
};

/// Changes nothing. One result for each of `people`.
std::vector<Recognition> recognise(Database& database, const std::vector<Outsider>& people);

enum class IfAlike { leave_undecided, make_account };

/// Gives each of `people` their login: on the account that recognise() finds, or else on a new one
/// with no password. Call it only with what a verified token or a platform's roster says.
std::vector<Recognition> settle_accounts(const Caller& caller, const std::vector<Outsider>& people,
                                         IfAlike if_alike);

/// Whether the caller is logged in to an account that the issuer of `outsider` does not know yet.
bool could_link_own(const Caller& caller, const Outsider& outsider);

/// Settles the account of someone who is logging in. Returns false, having changed nothing, if they
/// must first say whether an existing account, such as the caller's, is theirs.
bool settle_arrival(const Caller& caller, const Outsider& outsider);

/// Says that `outsider` has that account. People may say so of their own, and admins of any. The
/// teachers of `outsider.course` may of a student whom their lists made, and who is nowhere else.
void link_login(const Caller& caller, PersonId person, const Outsider& outsider);

/// For the person, and for admins.
std::vector<Login> logins_for(const Caller& caller, PersonId person);

/// For admins, on another's account. The person is logged out.
User unlink_logins(const Caller& caller, PersonId person);

/// For the operator, who so has a way in whatever becomes of passwords and providers. The secret is
/// that of a link which works once, within 15 minutes.
Credential new_entry_secret(const Caller& caller, PersonId person);

/// Throws NotFound unless the secret is a current one.
User user_of_entry(const Caller& caller, const std::string& secret, bool use_up);

enum class Entrance { provider, launch };

struct Entry {
  std::string session;
  /// Whoever typed the address into a class list may know the password, so the first log-in by an
  /// address or an id ends it.
  bool ended_password = false;
};

/// Starts a session for the account of a login. One from a launch has no admin's rights.
Entry enter(const Caller& caller, const Login& login, Entrance entrance);

}  // namespace grader::app
