#pragma once

// A rejudge of submissions that a contest ranks always waits for its jury. They see what it would
// do to the board, and then apply or discard all of it.

#include <cstddef>
#include <optional>
#include <vector>

#include "app/caller.hpp"
#include "contest/rejudge.hpp"

namespace grader::app {

/// Says what the waiting rejudge would change. If there is none, `submissions` is 0.
RejudgeEffect rejudge_preview(const Caller& caller, EventId event);

/// The submissions whose previews are under way or wait for the jury.
std::vector<SubmissionId> previewed_submissions(const Caller& caller, EventId event);

/// Throws InputError if a problem has changed since its new results were worked out.
void require_current_previews(const Caller& caller, EventId event);

/// Stores the very results that were previewed, and tells the teams of a running contest. Refused
/// while some are missing or out of date, or if the preview no longer has the `seen` submissions
/// that the caller was shown.
RejudgeEffect apply_rejudge(const Caller& caller, EventId event,
                            std::optional<std::size_t> seen = {});

/// Returns how many submissions the preview had.
std::size_t discard_rejudge(const Caller& caller, EventId event);

}  // namespace grader::app
