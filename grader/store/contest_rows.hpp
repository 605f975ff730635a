#pragma once

// What the files of store/ call when they change something of a contest's, so that ContestRecords
// sees it. Each runs inside its caller's transaction.

#include <optional>

#include "contest/contest.hpp"
#include "model/report.hpp"
#include "store/connection.hpp"

namespace grader {

void note_change(Connection& db, EventId contest);

/// Notes a change to a contest's settings or teams. With no `contest`, it notes one for every
/// contest.
void note_setup_change(Connection& db, std::optional<EventId> contest);

/// These do nothing for a submission that is to no contest.
void note_submission_change(Connection& db, SubmissionId id);
void note_contest_result(Connection& db, SubmissionId id, const Grading& grading);

/// Call it after users have been renamed, merged or deleted.
void note_user_change(Connection& db);

/// Throws InputError if the two have different parts in one contest.
void check_teams_agree(Connection& db, PersonId one, PersonId other);

}  // namespace grader
