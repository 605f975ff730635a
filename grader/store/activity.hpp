#pragma once

// What became of the long jobs that staff start, such as imports.

#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "model/job.hpp"
#include "store/database.hpp"
#include "store/queue.hpp"

namespace grader {

struct Activity {
  enum class State { waiting, running, done, failed };

  std::string title;
  std::string problem;
  Timestamp queued_at{};
  State state = State::waiting;
  std::vector<std::string> notes;
};

/// Queues the job, and lists it under `title`.
JobId start_activity(Database& database, const NewJob& job, const std::string& title);

void end_activity(Database& database, JobId job, bool failed,
                  const std::vector<std::string>& notes);

/// Returns the jobs, newest first.
std::vector<Activity> list_activity(Database& database, int limit, std::optional<JobId> only = {},
                                    const std::optional<std::string>& problem = {});

}  // namespace grader
