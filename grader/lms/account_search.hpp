#pragma once

// Finds which existing account, if any, each row of a class list stands for.

#include <string>
#include <vector>

#include "lms/enrolment.hpp"

namespace grader::lms {

/// What the search for one row's account found.
struct Finding {
  const Account* account = nullptr;
  std::string note;
  bool unclear = false;  ///< The row is passed over, for the reason in `note`.
  bool by_name_alone = false;
  bool by_former_name = false;

  bool is_settled() const { return account != nullptr || unclear; }
};

/// Returns a finding for each person in a course's list. It adds to the list's notes, and makes a
/// person's full name their user name if they have no login.
std::vector<Finding> find_in_course(ClassList& list, const Roster& roster, SameName same_name);

/// Returns a finding for each person in a list that is outside any course.
std::vector<Finding> find_anywhere(const ClassList& list, const Roster& roster, SameName same_name);

}  // namespace grader::lms
