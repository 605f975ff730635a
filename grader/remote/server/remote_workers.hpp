#pragma once

#include <memory>

#include "dispatch/service.hpp"
#include "remote/protocol/address.hpp"

namespace grader::remote {

/// With a lease this long, a dead worker's job is taken over within 15 s.
inline constexpr Duration default_lease = std::chrono::seconds(10);

/// The daemon's side of remote grading: it hands jobs to `grader worker` processes through the
/// broker, stores their results, and shows them in the WorkerList.
class RemoteWorkers {
 public:
  /// A worker that is silent for `lease` loses its jobs. Throws InputError if the broker refuses
  /// us, has no JetStream, or serves another daemon; one that is down is waited for.
  RemoteWorkers(Service& service, const BrokerAddress& address, Duration lease = default_lease);
  /// Drains: the gradings under way end and are stored, and all else goes back to the queue.
  ~RemoteWorkers();

  /// Hands out no more jobs.
  void stop();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace grader::remote
