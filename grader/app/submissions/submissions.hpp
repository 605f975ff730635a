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

/// Its top-level values alone, less `stale` and `late`.
Report summary_of(const Caller& caller, SubmissionId id);

/// The same, for someone who may strike and rejudge it. Practice is the admins'.
Report summary_to_change(const Caller& caller, SubmissionId id);

/// As much of the report as the caller may see.
Report report_of(const Caller& caller, SubmissionId id);

/// No more of it than its author may see. For a `partner` of theirs, it has that one's points by
/// hand.
Report authors_report_of(const Caller& caller, SubmissionId id,
                         std::optional<PersonId> partner = {});

/// How much of its report the caller may see.
Feedback feedback_for(const Caller& caller, const Report& submission);

Program source_of(const Caller& caller, SubmissionId id);

struct SubmissionPage {
  std::vector<Report> reports;  ///< Their top-level values alone.
  std::optional<SubmissionId> next;
};

/// An admin gets everyone's, and so do a course's staff for its assignment `to`, and a jury for
/// its contest. A team gets its members' there. Others get their own.
SubmissionPage find_submissions(const Caller& caller, SubmissionFilter filter,
                                const std::optional<EventRef>& to = {});

/// Takes submissions out of the scores, or puts them back: all of them, or none.
void strike(const Caller& caller, const std::vector<SubmissionId>& ids, bool struck);

}  // namespace grader::app
