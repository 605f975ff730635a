#pragma once

// Every edit, upload, push and restore ends here: a version is checked, and then put in use.

#include <string>
#include <string_view>
#include <vector>

#include "app/problems/versions/allowance.hpp"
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

/// Checks a version in this process. It stores its findings as it goes, and returns them as
/// sentences. Throws InputError, which names the file and the cause, if the version does not go
/// into use.
std::vector<std::string> check_version_now(TeacherJudge& judge, Database& database,
                                           ProblemVersion version, Rigour rigour);

/// Makes the tests now, so that they cost the author's time and room, and not a student's time.
void charge_tests(Judge& judge, Database& database, const Problem& problem, ProblemVersion version);

}  // namespace grader::app
