#pragma once

#include <optional>
#include <string>
#include <vector>

#include "contest/contest.hpp"
#include "contest/course.hpp"
#include "model/program.hpp"
#include "model/report.hpp"
#include "store/database.hpp"

namespace grader {

struct NewSubmission {
  std::string problem;
  PersonId author{};
  Program program;
  bool all_tests = false;  ///< Go on past a failed test.
  Timestamp submitted_at{};
  EventId event = practice_event;
  /// If the user has a submission with this digest for the problem and event, that one is returned
  /// and no new one is stored.
  std::optional<std::string> work_digest;
};

/// The user must wait for earlier submissions to be graded: HTTP 429.
class TooManyUnfinished : public InputError {
  using InputError::InputError;
};

/// Stores and queues all of them or none, and returns once they are on disk. Throws
/// TooManyUnfinished if a user would have more than `unfinished_limit` awaiting a first result.
std::vector<SubmissionId> add_submissions(Database& database,
                                          const std::vector<NewSubmission>& submissions,
                                          std::optional<int> unfinished_limit = {});

/// Takes a submission off the scoreboard, or puts it back. Throws NotFound.
void set_struck(Database& database, SubmissionId id, bool struck);

/// Loads all of a report but `stale` and `late`, which depend on the problem as it is now. Throws
/// NotFound.
Report load_report(Database& database, SubmissionId id);

/// The report as a list has it, which is cheap enough to poll. Throws NotFound.
Report load_summary(Database& database, SubmissionId id);

/// The source, byte for byte as it was received. Throws NotFound.
Program load_program(Database& database, SubmissionId id);

struct SubmissionFilter {
  std::optional<std::string> problem;
  std::optional<PersonId> author;
  std::optional<Verdict> verdict;
  bool newest_first = false;
  std::optional<SubmissionId> after;  ///< The last id of the page before.
  int limit = 1000;
  std::optional<EventId> event;  ///< An assignment or a contest.
  std::optional<TeamId> team;
  std::optional<std::vector<PersonId>> authors;  ///< Keeps the submissions of any of these people.
};

/// Reports with their top-level values and fingerprint alone.
std::vector<Report> list_submissions(Database& database, const SubmissionFilter& filter);

/// The submissions that were last rejudged, latest first, as in a list but with their `history`.
std::vector<Report> list_rejudged(Database& database, int limit);

}  // namespace grader
