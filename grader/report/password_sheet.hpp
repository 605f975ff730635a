#pragma once

#include <string>
#include <vector>

#include "store/class_accounts.hpp"

namespace grader {

/// The columns user, password and note. It reads back as a class list.
std::string password_sheet_csv(const std::vector<FirstPassword>& sheet);

}  // namespace grader
