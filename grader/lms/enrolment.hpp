#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lms/class_list.hpp"
#include "lms/roster.hpp"

namespace grader::lms {

/// What to do when only the name of an account outside the course matches a row, or when a row may
/// or may not be the owner of a self-described account. By default the latter is passed over.
enum class SameName {
  /// The row gets that account, unless it belongs elsewhere and the name is a full one.
  by_default,
  same_person,
  new_person,
};

/// What becomes of one row of a class list.
struct Enrollee {
  ListedPerson listed;
  std::string user;                ///< Their account's name.
  std::optional<Account> account;  ///< None if it is to be made.
  std::string note;  ///< Why they are taken for that account, or why not for a namesake's.
  bool by_name_alone = false;
  bool gets_password = false;
  std::optional<std::string> password;  ///< Set once the password has been made.
};

/// Returns the form in which Account::other_ids keeps a name or an address that an account once
/// had.
std::string former_id(const std::string& text);

/// `note` as a sentence that names the person.
std::string enrolment_note(const Enrollee& person);

struct EnrolmentPlan {
  std::string encoding;
  std::vector<Enrollee> people;
  std::vector<PassedRow> passed_over;
  std::vector<std::string> notes;
  bool carried_out = false;

  /// Whether another SameName could change what becomes of a row.
  bool has_namesakes() const;
};

/// Decides who in a course's list has an account. `roster` holds every account of the server.
EnrolmentPlan plan_enrolment(ClassList list, const Roster& roster, SameName same_name);

/// Like plan_enrolment(), for a list outside any course. There a row gets the account with its
/// name, unless an id or e-mail address differs.
EnrolmentPlan plan_accounts(ClassList list, const Roster& roster, SameName same_name);

}  // namespace grader::lms
