#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/job.hpp"
#include "model/report.hpp"
#include "store/database.hpp"

// The queue serves fresh submissions, then their searches, then rejudges, then theirs; and within
// each, the users in turn. A function that takes a Job does nothing, and returns false, unless that
// attempt is still the current one: a late or repeated answer does no harm.
namespace grader {

/// Which jobs a worker will take. An empty field does not narrow the choice.
struct JobFilter {
  std::vector<std::string> languages;
  std::optional<SubmissionId> submission;
  bool fresh_only = false;  ///< No searches and no rejudges.
  std::vector<std::string> except_problems;
  std::vector<std::string> except_searches_of;  ///< Problems.
};

/// Marks the next job as running under `owner`, the name of a process's Workspace. Finding none is
/// a cheap read.
std::optional<Job> claim_job(Database& database, const std::string& owner, const JobFilter& filter);

/// Stores the result in one durable transaction; an earlier one moves to the history. With
/// `search_next`, the job is queued again as a search.
bool finish_grading(Database& database, const Job& job, const Grading& grading, bool search_next);

bool finish_search(Database& database, const Job& job, const std::optional<Counterexample>& found);

/// Puts the job back in its place, to be claimed once `delay` has passed. With `failed`, that
/// counts in Job::failures.
bool release_job(Database& database, const Job& job, bool failed, Duration delay = {});

/// Puts back a job whose worker died, which counts in Job::interruptions.
bool interrupt_job(Database& database, const Job& job);

/// The owners of the running jobs.
std::vector<std::string> job_owners(Database& database);

/// Puts back the jobs of an owner that died, which counts in Job::interruptions.
void release_jobs_of(Database& database, const std::string& owner);

/// Queues these to be graded again, and returns those that were. One that waits for its first
/// grading is left as it is; a running attempt or a search is superseded. Until its new result is
/// stored, a submission keeps its old score on the scoreboard.
std::vector<SubmissionId> queue_rejudges(Database& database, const std::vector<SubmissionId>& ids);

struct QueueSize {
  int fresh = 0;
  int rejudges = 0;
  int searches = 0;
  int running = 0;  ///< Counted in none of the others.
};

QueueSize queue_size(Database& database);

struct QueueEntry {
  SubmissionId submission = 0;
  std::string problem;
  std::string user;
  std::string language;
  Job::Work work = Job::Work::grade;
  bool rejudge = false;
  int failures = 0;
  int interruptions = 0;
  Timestamp queued_at{};
  std::optional<std::string> owner;  ///< Set, like `claimed_at`, while it runs.
  std::optional<Timestamp> claimed_at;
};

/// The running jobs, then the first `limit` waiting ones in the order of their turns.
std::vector<QueueEntry> list_queue(Database& database, int limit);

}  // namespace grader
