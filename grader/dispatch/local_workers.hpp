#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

#include "dispatch/service.hpp"

namespace grader {

/// Runs a job on this thread, and settles it. Its steps wait for a Rush to end, or for `stop`.
void work_on(Service& service, const ClaimedJob& claimed, const std::function<bool()>& pause = {},
             const std::function<bool()>& should_yield = {}, const std::stop_token& stop = {});

/// The daemon's own workers, a thread each. One more thread does its upkeep, and another stands in
/// for a worker that a long compilation, or one long input of a run, keeps from yielding.
class LocalWorkers {
 public:
  LocalWorkers(Service& service, int count);

  /// Drains: the jobs under way end and are stored, and no other starts.
  ~LocalWorkers();

 private:
  struct Attempt {
    JobId job = 0;
    const JobKind* kind = nullptr;
    std::thread::id thread;
    Duration began{};
    Priority priority = Priority::urgent;
  };
  class Listed;

  void work(WorkerStatus status, const std::stop_token& stop);
  void perform(WorkerStatus& status, const ClaimedJob& claimed, const std::stop_token& stop);
  /// Whether another worker has begun an urgent job lately. A long one does not count, or it could
  /// hold up every explanation.
  bool has_fresh_urgent_job();
  void stand_in(const std::stop_token& stop);
  std::optional<ClaimedJob> take_behind_long_step();

  Service& service_;
  std::atomic<int> idle_ = 0;
  std::mutex mutex_;
  std::list<Attempt> attempts_;
  std::vector<std::jthread> threads_;
};

}  // namespace grader
