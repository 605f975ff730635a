#pragma once

// Accounts from class lists. A teacher who is no admin changes only the accounts that their own
// course made, and that nobody has been able to log in to.

#include <string>
#include <string_view>

#include "app/caller.hpp"
#include "contest/course.hpp"
#include "lms/enrolment.hpp"

namespace grader::app {

struct ListUpload {
  std::string_view bytes;
  std::string file;  ///< For messages.
  lms::SheetOptions options;
  bool dry_run = false;  ///< Only say what would be done.
  lms::SameName same_name = lms::SameName::by_default;
};

/// Reads "", "same" or "new".
lms::SameName typed_same_name(std::string_view text);

/// For admins. Gives an account and a password to each person in the list who lacks one.
lms::EnrolmentPlan import_accounts(const Caller& caller, const ListUpload& upload);

/// The same for a course's teachers, and makes each a student unless they are a member already.
lms::EnrolmentPlan enroll(const Caller& caller, CourseId course, const ListUpload& upload);

/// Enrolls people who come from no class list. New accounts get no password.
lms::EnrolmentPlan enroll_senders(const Caller& caller, const Course& course,
                                  lms::ClassList people);

/// Returns the accounts of the course's members or, with `students_only`, of its students. Those
/// who have left are among them, so that nothing of theirs goes to a namesake.
std::vector<lms::Account> course_accounts(const Caller& caller, const Course& course,
                                          bool students_only);

}  // namespace grader::app
