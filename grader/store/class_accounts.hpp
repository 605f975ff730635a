#pragma once

#include <optional>
#include <string>
#include <vector>

#include "contest/course.hpp"
#include "lms/roster.hpp"
#include "store/database.hpp"

// Accounts as class lists and downloads know them. Make each change inside a transaction.
namespace grader {

/// Every account, with the ids that `course` knows it by. Lists that are imported outside
/// any course count as those of no_course.
std::vector<lms::Account> load_accounts(Database& database, CourseId course);

/// Makes an account with no password. Throws InputError if the name is not valid or is taken.
PersonId add_listed_user(Database& database, const std::string& name, CourseId made_in);

void save_identity(Database& database, PersonId person, const std::string& full_name,
                   const std::string& email);

/// Records that the course knows the person by this id. In a real course, anyone else loses the id.
/// An empty id is ignored.
void remember_lms_id(Database& database, CourseId course, const std::string& id, PersonId person);

}  // namespace grader
