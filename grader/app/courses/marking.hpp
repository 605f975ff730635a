#pragma once

// What a course's staff add to the judge's results. All of it survives a rejudge.

#include <cstdint>
#include <optional>
#include <string>

#include "app/caller.hpp"
#include "contest/course.hpp"
#include "model/marking.hpp"
#include "model/report.hpp"

namespace grader::app {

/// Comments on the whole submission, or on a line of it. `file` may be empty if it has only one.
/// If the caller has said the same there already, it returns that comment.
Comment comment_on(const Caller& caller, SubmissionId id, const std::string& text,
                   std::optional<std::int64_t> line = {}, const std::string& file = "");

void remove_comment(const Caller& caller, SubmissionId id, std::int64_t comment);

/// Gives a student `points` for a problem in place of what they earned. With no `points`, it takes
/// that back. Their team gets the same, unless it is for them `alone`.
std::optional<Adjustment> give_points(const Caller& caller, EventId id, PersonId student,
                                      const std::string& problem, std::optional<double> points,
                                      const std::string& reason, bool alone = false);

/// Shows the students their comments and points by hand, or hides them again.
Assignment release_marks(const Caller& caller, EventId id, bool released);

}  // namespace grader::app
