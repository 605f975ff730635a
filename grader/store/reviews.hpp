#pragma once

// The comparisons and stress runs that staff start on the site, and the work that they look at.

#include <optional>
#include <string>
#include <vector>

#include "contest/course.hpp"
#include "model/report.hpp"
#include "store/database.hpp"
#include "store/queue.hpp"

namespace grader {

struct WorkEntry {
  SubmissionId id = 0;
  PersonId person{};
  std::string user;
  std::optional<EventRef> to;
  bool archived = false;           ///< Whether its course is archived.
  std::optional<Verdict> verdict;  ///< Nothing until it is graded.
  double score = 0;
  bool struck = false;
};

/// The problem's submissions, in `event` or anywhere. The earliest first. `with_struck` adds
/// those that staff struck, but no work from a download that was only taken back.
std::vector<WorkEntry> list_work(Database& database, const std::string& problem,
                                 std::optional<EventId> event = {}, bool with_struck = false);

struct Review {
  JobId id = 0;
  std::string kind;     ///< The kind of its job.
  std::string problem;  ///< Either of these two may be missing.
  std::optional<EventRef> event;
  std::string title;
  Timestamp queued_at{};
  bool done = false;
  std::string fault;
  std::string result;  ///< Packed. A list leaves it out.

  bool has_result() const { return done && fault.empty(); }
};

/// Queues the job, and forgets the oldest reviews that have ended.
JobId start_review(Database& database, const NewJob& job, const Review& review);

void end_review(Database& database, JobId id, const std::string& fault, const std::string& result);

std::optional<Review> find_review(Database& database, JobId id);

/// Returns the last ten reviews that have the kind, problem and event of `pattern`, the newest
/// first.
std::vector<Review> list_reviews(Database& database, const Review& pattern);

}  // namespace grader
