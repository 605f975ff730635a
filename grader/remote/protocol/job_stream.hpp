#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "model/job.hpp"
#include "remote/protocol/broker.hpp"

// Jobs travel in one JetStream work queue. Workers that have the same languages form a pool, and a
// pool shares two pull consumers: one for the jobs that can pause, and one for the others.
namespace grader::remote {

/// The daemon's end. Its calls throw Unreachable. Safe for several threads.
class JobStream {
 public:
  /// A job that is not acknowledged for `lease` goes to another worker of its pool.
  JobStream(const Broker& broker, Duration lease) : broker_(broker), lease_(lease) {}

  /// Makes the stream, unless that was done on this connection. The first call drops what an
  /// earlier daemon left. Throws InputError if the broker has no JetStream.
  void prepare();
  /// Like prepare(), and also makes the pool's consumers.
  void prepare(const std::string& pool);
  /// Call it when the broker may have lost its store. The next prepare() then makes everything
  /// again.
  void doubt();

  void publish(const std::string& pool, bool pausable, std::string_view offer);

 private:
  std::shared_ptr<Session> session_with_stream();

  const Broker& broker_;
  const Duration lease_;
  std::mutex mutex_;
  bool emptied_ = false;
  std::weak_ptr<Session> prepared_on_;
  std::set<std::string> pools_;
};

/// A job in a worker's hands. Acknowledgements go over the connection that brought it or not at
/// all: on a broker that lost its store, they would name another job.
class Delivery {
 public:
  /// Waits about a second for a job, or while `wanted` holds. Throws Unreachable.
  static std::optional<Delivery> pull(const Broker& broker, const std::string& pool, bool pausable,
                                      const std::function<bool()>& wanted);

  const std::string& offer() const { return offer_; }
  void still_working() const;
  void done() const;
  void leave_to_others() const;

 private:
  std::shared_ptr<Session> session_;
  std::string offer_;
  std::string ack_subject_;
};

}  // namespace grader::remote
