#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "catalog/catalog.hpp"
#include "dispatch/job_kind.hpp"
#include "dispatch/progress_feed.hpp"
#include "dispatch/signal.hpp"
#include "judge/judge.hpp"
#include "store/database.hpp"
#include "store/queue.hpp"

namespace grader {

/// Stands between the queue and the workers, local or remote, and decides what becomes of work that
/// fails. Each claimed job must end in one call of settle(), release() or interrupt(). Those never
/// throw: what cannot be stored now is kept, and stored by tend(). Safe for several threads.
class Dispatcher {
 public:
  /// It runs under a lock: it must not block, throw or call back.
  using OnEnd = std::function<void(const Outcome&)>;

  Dispatcher(Judge& judge, Catalog& catalog, ProgressFeed& feed, Signal& work_arrived);

  /// Adds to the standard kinds, or replaces one. Call it before any worker starts.
  void add_kind(const JobKind& kind) { kinds_.insert(kinds_.begin(), &kind); }
  const std::vector<const JobKind*>& kinds() const { return kinds_; }

  /// Queues a job, and tells `on_end` once how it ended for good.
  void enqueue(const NewJob& job, OnEnd on_end);

  /// Tells all who wait for a job that it was given back, and forgets them.
  void dismiss_listeners();

  /// Claims the next job. It may take seconds, if the tests must be generated first.
  std::optional<ClaimedJob> take(const JobFilter& filter);

  /// Whether a running job should make way for one that `filter` allows. It never throws.
  bool should_yield(const Job& job, const JobFilter& filter);

  /// Stores a result. After a passing fault the job is tried again a few times.
  void settle(const ClaimedJob& claimed, Outcome outcome);

  /// Puts the job back in the queue, without counting a failure.
  void release(const Job& job);

  /// Puts back a job whose worker died. That is counted, so that a job which kills every worker
  /// fails at last.
  void interrupt(const Job& job);

  /// Lets jobs wait for room on a full disk, for half an hour each, before they fail. This is for
  /// the daemon: a command's user would rather be told at once.
  void outlast_full_disk() { outlasts_full_disk_ = true; }

  /// Whether a job had to wait within the last minute, because its time could not be judged.
  bool finds_machine_busy() const;

  /// Stores what had to wait, drops expired jobs, and requeues those of dead processes. Throws if
  /// it cannot.
  void tend();

 private:
  struct Write {
    SubmissionId submission = 0;
    std::function<void()> perform;
  };

  void prepare(ClaimedJob& claimed);
  void wait_for_quiet(const Job& job, const std::string& cause);
  bool deserves_retry(const Job& job, const Outcome& outcome) const;
  Record give_up(const Job& job, const JobKind* kind, const std::string& cause) const;
  void end(const ClaimedJob& claimed, Outcome outcome, Record record);
  void finish(const Job& job, const JobKind* kind, const Outcome& outcome, const Record& record);
  void tell_end(JobId id, const Outcome& outcome);
  void yield(const Job& job, std::string progress);
  void write(const Job& job, std::function<void()> perform, bool changes_report = true);
  void abandon(const Job& job, const DamagedDatabase& damage);
  void announce(SubmissionId submission);

  Judge& judge_;
  Catalog& catalog_;
  ProgressFeed& feed_;
  Signal& work_arrived_;
  std::vector<const JobKind*> kinds_ = standard_job_kinds();
  std::atomic<bool> outlasts_full_disk_ = false;
  std::atomic<Duration> busy_until_{Duration::min()};

  std::mutex mutex_;
  Database database_;
  std::vector<Write> waiting_writes_;
  std::map<JobId, OnEnd> listeners_;
};

}  // namespace grader
