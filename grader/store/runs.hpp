#pragma once

// Runs with no problem, from when they are queued until their results are dropped.

#include <cstdint>
#include <optional>
#include <string>

#include "base/units.hpp"
#include "model/job.hpp"
#include "store/database.hpp"

namespace grader {

inline constexpr int most_kept_runs = 5000;  ///< For one user.

struct NewRun {
  std::string token;
  PersonId user{};
  std::string request;  ///< Text that is kept for whoever reads the run.
};

struct StoredRun {
  std::string request;
  Timestamp queued_at{};
  bool started = false;
  std::optional<Timestamp> ended_at;
  /// One that has ended with neither of these waited too long for a worker.
  std::optional<std::string> report;  ///< Packed.
  std::optional<std::string> fault;
};

struct UnfinishedRuns {
  int count = 0;
  Bytes size = 0;
};

/// Call it in the transaction that adds the job.
void add_run(Database& database, JobId job, const NewRun& run);

UnfinishedRuns unfinished_runs(Database& database, PersonId user);

/// Stores the run's report. It then drops the user's oldest other results, while there are too many
/// or they take more than `room`.
void finish_run(Database& database, JobId job, const std::string& report, Bytes room);
void fail_run(Database& database, JobId job, const std::string& fault);

/// Returns nothing if there is no such run, or it is another user's.
std::optional<StoredRun> load_run(Database& database, PersonId user, const std::string& token);

/// Drops the runs that ended longer ago than `age`. With none, it is a cheap read.
void drop_old_runs(Database& database, Duration age);

}  // namespace grader
