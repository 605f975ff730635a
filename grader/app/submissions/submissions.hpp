#pragma once

// A submission that the caller may not see is NotFound, just as if it did not exist.

#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "model/program.hpp"
#include "model/report.hpp"
#include "store/submissions.hpp"

namespace grader::app {

/// Returns only the report's top-level values. `stale` and `late` are not set.
Report summary_of(const Caller& caller, SubmissionId id);

/// Like summary_of(), but throws unless the caller may strike and rejudge it. In practice, only
/// admins may.
Report summary_to_change(const Caller& caller, SubmissionId id);

/// As much of the report as the caller may see.
Report report_of(const Caller& caller, SubmissionId id);

/// Returns as much of the report as its author may see. With a `partner` of theirs, it shows the
/// partner's points by hand.
Report authors_report_of(const Caller& caller, SubmissionId id,
                         std::optional<PersonId> partner = {});

/// How much of its report the caller may see.
Feedback feedback_for(const Caller& caller, const Report& submission);

Program source_of(const Caller& caller, SubmissionId id);

struct SubmissionPage {
  std::vector<Report> reports;  ///< Their top-level values alone.
  std::optional<SubmissionId> next;
};

/// Lists the submissions that the caller may see. An admin gets everyone's. With an event `to`, its
/// staff or jury get everyone's there, and a team gets its members'. Others get their own.
SubmissionPage find_submissions(const Caller& caller, SubmissionFilter filter,
                                const std::optional<EventRef>& to = {});

/// Takes submissions out of the scores, or puts them back: all of them, or none.
void strike(const Caller& caller, const std::vector<SubmissionId>& ids, bool struck);

}  // namespace grader::app
