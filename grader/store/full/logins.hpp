#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/ids.hpp"
#include "store/database.hpp"

// Make each change inside a transaction.
namespace grader {

/// Who someone is to a platform or a provider.
struct Login {
  std::string issuer;
  std::string subject;
  std::string verified_email;  ///< Empty unless the issuer has verified one.
};

std::optional<PersonId> person_of_login(Database& database, const Login& login);

/// Returns the person's logins. A merged account may have several at one issuer.
std::vector<Login> logins_of(Database& database, PersonId person);

/// `is_claimed` says that a class list, and not its owner, showed the account to be theirs.
void add_login(Database& database, const Login& login, PersonId person, bool is_claimed);

/// At the first use of a claimed login, ends the password, sessions and token of an account that a
/// course's list made. Returns whether it had a password.
bool end_listed_password(Database& database, const Login& login);

/// Records that the account was made from what an issuer says, which its owner may have typed.
void mark_self_described(Database& database, PersonId person);

/// A platform may tell who someone is only later. This fills in an account that it made with no
/// name, and a member whom the course knows by none.
void fill_in_identity(Database& database, CourseId course, PersonId person,
                      const std::string& full_name, const std::string& email);

/// Deletes the person's logins. That also ends their sessions, and the sending of their grades.
void delete_logins(Database& database, PersonId person);

/// Returns the people with this address, ignoring the case of ASCII letters. An empty text finds
/// nobody.
std::vector<PersonId> people_with_email(Database& database, const std::string& email);

/// Returns the people who have this user name or full name.
std::vector<PersonId> people_called(Database& database, const std::string& name);

/// The members whom the course's lists know by this id.
std::vector<PersonId> members_with_id(Database& database, CourseId course, const std::string& id);

/// Whether they are a student whom the course's lists made, and have no part in anything else.
bool is_only_of_course(Database& database, CourseId course, PersonId person);

}  // namespace grader
