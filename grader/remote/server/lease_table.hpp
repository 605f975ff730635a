#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "dispatch/dispatcher.hpp"
#include "dispatch/worker_list.hpp"
#include "remote/protocol/messages.hpp"
#include "remote/protocol/test_files.hpp"
#include "remote/protocol/waiting.hpp"

namespace grader::remote {

/// The workers that have one set of languages.
struct WorkerPool {
  std::string name;
  std::vector<std::string> languages;
};

/// A job that was published, with what a worker will ask for.
struct PublishedJob {
  ClaimedJob claimed;
  std::string pool;
  JobFilter rivals;  ///< The jobs that could use its slot.
  std::string subject;
  std::shared_ptr<const std::string> spec;
  std::optional<FolderReader> tests;  ///< Only the thread that answers fetches uses it.
  std::string upload;                 ///< The outcome so far. RequestServer's lock guards it.
};

/// The daemon's account of which remote workers there are and what they hold. It does no I/O.
/// Whoever gets an attempt from close() or one of the take_ functions must end its job. Safe for
/// several threads.
class LeaseTable {
 public:
  enum class Room { none, urgent_only, any };

  struct Taken {
    std::shared_ptr<PublishedJob> attempt;
    std::string worker;  ///< Empty if none had begun it.
  };

  LeaseTable(WorkerList& worker_list, Duration lease) : worker_list_(worker_list), lease_(lease) {}
  ~LeaseTable();

  /// Notes that the worker and its leases are alive. True if it is new.
  bool greet(const Hello& hello, const WorkerPool& pool, SteadyClock::time_point now);
  std::vector<WorkerPool> pools() const;

  /// Sets a slot of the pool aside, unless there is none. A slot that holds a pausable job still
  /// has room for an urgent one. End the reservation with add() or unreserve().
  Room reserve(const std::string& pool);
  void unreserve(const std::string& pool);
  void add(const std::string& ticket, std::shared_ptr<PublishedJob> attempt,
           SteadyClock::time_point now);

  /// Gives the lease to the worker, and tells whose it was. Nothing if the attempt has ended, or
  /// its holder is alive.
  std::optional<Taken> begin(const Begin& request, SteadyClock::time_point now);
  /// These return the lease's attempt, or null unless the lease is the current one. close() also
  /// ends the attempt.
  std::shared_ptr<PublishedJob> find(const Lease& lease) const;
  std::shared_ptr<PublishedJob> close(const Lease& lease);

  /// Forgets the workers that have been silent for a lease, and returns their names.
  std::vector<std::string> drop_silent_workers(SteadyClock::time_point now);
  /// The attempts that the broker has failed to put in a live worker's hands.
  std::vector<Taken> take_lost(SteadyClock::time_point now);
  /// Takes every attempt but those that are under way and cannot pause.
  std::vector<Taken> take_postponable();
  bool is_empty() const;

 private:
  struct Member {
    WorkerPool pool;
    int slots = 0;
    bool leaving = false;
    std::int64_t jobs_done = 0;
    SteadyClock::time_point heard_at;
  };

  struct Entry {
    std::shared_ptr<PublishedJob> attempt;
    std::string worker;
    std::string holder;
    SteadyClock::time_point vouched_at;
  };

  int slots_of(const std::string& pool) const;
  std::vector<Taken> take_if(const std::function<bool(const Entry&)>& condition);
  void show(const std::string& worker);

  WorkerList& worker_list_;
  const Duration lease_;
  mutable std::mutex mutex_;
  std::map<std::string, Member> members_;
  std::map<std::string, Entry> entries_;
  std::map<std::string, int> reserved_;
};

}  // namespace grader::remote
