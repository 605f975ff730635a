#pragma once

// What an assignment's downloads say about who is who, and about which grades are known. All of it
// is for a course's staff.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/course.hpp"
#include "lms/roster.hpp"

namespace grader::app {

/// Returns the course's students, those who have left, and the stand-ins for the assignment's
/// anonymous work. Account::senders lists the identities under which each one's work was placed.
std::vector<lms::Account> assignment_accounts(const Caller& caller, const Assignment& assignment);

/// Adds to Account::senders the identities under which work was placed in the course's other
/// assignments, and with `own_too` in this one.
void add_senders(const Caller& caller, const Assignment& assignment, bool own_too,
                 std::vector<lms::Account>& accounts);

struct DownloadFacts {
  std::string platform;  ///< The platform that its downloads came from, or "".
  /// The people's ids in its downloads, and those that their sheets gave for groups.
  std::set<std::string> ids;
  bool is_anonymous = false;  ///< Stand-ins hold some work. They have lines in its gradebook.
  std::string sheet_advice;   ///< Tells this caller how to grade a download with its sheet.
  /// Why these people's grades are not known: some of their work waits, or could not be graded.
  std::map<PersonId, std::string> unknown;
  /// Why someone who seems to have handed in nothing may yet have work. Empty if there is no such
  /// doubt.
  std::string doubt;
  std::set<PersonId> unchecked;  ///< They have work from Moodle that came without the worksheet.
  std::map<std::string, std::set<PersonId>> groups;  ///< The groups that a sheet gave, by name.
};

DownloadFacts download_facts(const Caller& caller, const Assignment& assignment);

}  // namespace grader::app
