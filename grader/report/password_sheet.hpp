#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lms/enrolment.hpp"

namespace grader {

struct FirstPassword {
  std::string user;
  std::optional<std::string> password;  ///< None if theirs is unchanged.
  std::string note;
};

/// Lists the first password of each person in the plan. Namesakes get a note that tells them apart.
std::vector<FirstPassword> first_passwords(const lms::EnrolmentPlan& plan);

/// The columns user, password and note. It reads back as a class list.
std::string password_sheet_csv(const std::vector<FirstPassword>& sheet);

}  // namespace grader
