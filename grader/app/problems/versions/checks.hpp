#pragma once

// Every edit, upload, push and restore ends here: a version is checked, and then put in use.

#include <string>
#include <vector>

#include "app/caller.hpp"
#include "app/problems/versions/allowance.hpp"
#include "model/job.hpp"
#include "store/activity.hpp"
#include "store/full/problem_versions.hpp"

namespace grader::app {

/// Which faults keep a version out of use. The numbers are stored with jobs.
enum class Rigour {
  new_faults,  ///< Those that the version in use does not have.
  all_faults,
  no_faults,
};

/// A test's NAME.unanswered asks for the right solution to write its answer.
inline constexpr std::string_view unanswered_ending = ".unanswered";

/// The largest statement, and the largest picture, PDF or attachment, that a problem's page shows.
inline constexpr Bytes largest_statement = 2 * mib;
inline constexpr Bytes largest_statement_file = 32 * mib;

inline constexpr const char* check_kind_name = "check";

/// Checks a version in this process. It stores its findings as it goes, and returns them as
/// sentences. Throws InputError, which names the file and the cause, if the version does not go
/// into use.
std::vector<std::string> check_version_now(TeacherJudge& judge, Database& database,
                                           ProblemVersion version, Rigour rigour);

/// In the daemon, queues the check and returns its job. In a command, checks at once and returns 0.
JobId start_check(const Caller& caller, const ProblemVersion& version, Rigour rigour);

/// Whether start_check() queued it.
bool is_check(const Activity& activity);

/// Throws InputError if the caller may queue no more checks just now.
void require_check_slot(const Caller& caller);

/// Lets this daemon run checks, and charges the making of new tests to whoever asked for them.
void enable_checks(Backend& backend);

/// Stores an entry in the audit log for something that a job did for a person.
void audit_for(Database& database, PersonId person, const std::string& action,
               const std::string& description);

}  // namespace grader::app
