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
  std::string user_name;  ///< Their user name at the issuer.
  std::string full_name;
  std::string email;
  bool email_is_verified = false;
  /// The course that they come through. `fixed_ids` and `student_number` are compared only with the
  /// ids in its class lists.
  CourseId course = no_course;
  std::vector<std::string> fixed_ids;  ///< Ids that they cannot choose, such as the platform's own.
  std::string student_number;          ///< Some platforms let people type their own.
  bool claims_account = false;  ///< A teacher has said that they have one here under another name.
};

struct Recognition {
  /// The account that has the login, or one that a verified address or a class list's id shows to
  /// be theirs. An admin's account is found only by its login.
  std::optional<User> account;
  /// If there is no `account`, those with the same name or address. Someone must decide about them.
  std::vector<User> alike;
};

/// Looks for the account of each of `people`, and changes nothing.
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

/// Gives the login of `outsider` to that account. People may do this for their own account, and
/// admins for any. The teachers of `outsider.course` may do it for a student whose account their
/// class list made, and who is in no other course.
void link_login(const Caller& caller, PersonId person, const Outsider& outsider);

/// For the person, and for admins.
std::vector<Login> logins_for(const Caller& caller, PersonId person);

/// For admins, on another's account. The person is logged out.
User unlink_logins(const Caller& caller, PersonId person);

/// For the operator. Makes the secret of a link that logs the person in once, within 15 minutes. It
/// works whatever has become of passwords and providers.
Credential new_entry_secret(const Caller& caller, PersonId person);

/// Throws NotFound unless the secret is a current one.
User user_of_entry(const Caller& caller, const std::string& secret, bool use_up);

enum class Entrance { provider, launch };

struct Entry {
  std::string session;
  /// Whether the account has just lost its password. Whoever put the person on a class list may
  /// know it, so the first log-in that is matched by an address or an id ends it.
  bool ended_password = false;
};

/// Starts a session for the account of a login. One from a launch has no admin's rights.
Entry enter(const Caller& caller, const Login& login, Entrance entrance);

}  // namespace grader::app
