#pragma once

// The queue serves jobs by priority and, within each, first the user whose jobs have used the least
// time. A function that takes a Job does nothing, and returns false, unless that attempt is still
// the current one: a late or repeated answer does no harm.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/units.hpp"
#include "model/job.hpp"
#include "store/database.hpp"

namespace grader {

/// A job that is about no submission.
struct NewJob {
  std::string kind;
  Priority priority = Priority::urgent;
  PersonId user{};  ///< The user whose share of the queue's time it uses.
  Subject subject;
  std::optional<Duration> patience;  ///< How long it may wait for a worker.
  /// Stores what belongs to the job, in the same transaction. If it throws, nothing is queued.
  std::function<void(Database&, JobId)> record;
};

JobId add_job(Database& database, const NewJob& job);

/// Queues work on a submission, in its user's turn. `options` become Subject::options.
JobId add_job(Database& database, std::string_view kind, Priority priority, SubmissionId id,
              const std::string& options = "");

/// Which jobs a worker will take. An empty field does not narrow the choice.
struct JobFilter {
  std::vector<std::string> languages;
  std::optional<SubmissionId> submission;
  Priority first = Priority::urgent;
  Priority last = Priority::rejudge_explanation;
  /// Pairs of a kind and a problem whose jobs are left out.
  std::vector<std::pair<std::string, std::string>> except;
  std::optional<JobId> ahead_of;  ///< Allows only jobs to which this running one should yield.
};

/// The job is claimed, but its subject is damaged. It must be ended, or it would hold up the queue.
struct UnreadableJob : ProblemError {
  UnreadableJob(Job its_job, std::string_view cause)
      : ProblemError("{}", cause), job(std::move(its_job)) {}
  Job job;
};

/// Marks the next job as running under `owner`, the name of a process's Workspace. Finding none is
/// a cheap read. Throws UnreadableJob.
std::optional<Job> claim_job(Database& database, const std::string& owner, const JobFilter& filter);

/// Removes the job and calls `record`, in one transaction.
bool finish_job(Database& database, const Job& job, Durability durability,
                const std::function<void()>& record);

/// Ends a job whose result cannot be stored, since the database is damaged. A submission that has
/// no result yet becomes a JE, in its own row alone.
bool abandon_job(Database& database, const Job& job);

/// Puts the job back in its place, to be claimed once `delay` has passed. With `failed`, that
/// counts in Job::failures.
bool release_job(Database& database, const Job& job, bool failed, Duration delay = {});

/// Whether the running `job` should make way for an urgent one that `filter` allows: for any, if it
/// is not urgent itself, and else for one of a user who has used less time. A cheap read.
bool should_yield(Database& database, const Job& job, JobFilter filter);

/// Puts the job back. Its later attempts find `progress` in their Subject.
bool yield_job(Database& database, const Job& job, const std::string& progress);

/// Puts back a job whose worker died, which counts in Job::interruptions.
bool interrupt_job(Database& database, const Job& job);

/// The owners of the running jobs.
std::vector<std::string> job_owners(Database& database);

/// Puts back the jobs of an owner that died, which counts in Job::interruptions.
void release_jobs_of(Database& database, const std::string& owner);

/// Removes and returns the jobs that have waited past their patience.
std::vector<JobId> drop_expired_jobs(Database& database);

/// Queues these to be graded again, and returns those that were. One that waits for its first
/// grading is left as it is; a running attempt or an explanation is superseded. A result stands
/// until its replacement is stored.
std::vector<SubmissionId> queue_rejudges(Database& database, const std::vector<SubmissionId>& ids);

}  // namespace grader
