#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "model/job.hpp"
#include "store/database.hpp"

namespace grader {

/// Returns the job's kind, or "fresh" or "rejudge" for a grading.
std::string queue_label(const std::string& kind, Priority priority);

struct QueueSize {
  std::map<std::string, int> waiting;  ///< By queue_label(). One with no job is absent.
  int running = 0;
};

QueueSize queue_size(Database& database);

struct QueueEntry {
  std::string kind;
  Priority priority = Priority::urgent;
  SubmissionId submission = 0;
  std::string problem;
  std::string user;
  std::string language;
  int failures = 0;
  int interruptions = 0;
  Timestamp queued_at{};
  std::optional<std::string> owner;  ///< Set, like `claimed_at`, while it runs.
  std::optional<Timestamp> claimed_at;
};

/// The running jobs, then the first `limit` waiting ones in the order that they would have if
/// all took as long.
std::vector<QueueEntry> list_queue(Database& database, int limit);

bool has_job_of_kind(Database& database, const std::string& kind);

}  // namespace grader
