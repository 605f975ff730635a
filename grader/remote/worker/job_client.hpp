#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "remote/protocol/broker.hpp"
#include "remote/protocol/messages.hpp"
#include "remote/protocol/waiting.hpp"

namespace grader::remote {

/// The daemon no longer wants this attempt from this worker.
class Unwanted : public JudgeError {
  using JudgeError::JudgeError;
};

/// A worker's dealings with the daemon about one job. Its requests outlast a short break in the
/// connection; they throw Unreachable once the lease must be over, or Unwanted.
class JobClient {
 public:
  /// Throws Malformed if the offer is malformed.
  JobClient(const Broker& broker, JobOffer offer, Duration lease_time);

  const JobOffer& offer() const { return offer_; }
  const Lease& lease() const { return lease_; }

  void begin(const std::string& worker);

  /// Passes the item on chunk by chunk. Throws Malformed if it is larger than `limit`.
  void fetch(Item item, Bytes limit, const std::function<void(std::string_view)>& take);
  /// The whole item. Throws Malformed unless it has that digest, if one is given.
  std::string fetch(Item item, std::string_view digest = {});

  /// Steps wait for send_steps(). Those that a result overtakes are never sent: the daemon tells
  /// them from the result. These two are safe for several threads.
  void tell(const Progress& step);
  void send_steps();

  /// Asks the daemon, at most 20 times a second. False if it does not answer. Safe for several
  /// threads.
  bool should_yield();

  /// Sends the outcome, and returns once the daemon has stored it.
  void hand_in(const Outcome& outcome);

 private:
  std::string ask(const char* subject, const std::function<std::string()>& request) const;

  bool send_steps_and_ask();

  const Broker& broker_;
  const JobOffer offer_;
  const Lease lease_;
  const Duration lease_time_;
  std::mutex mutex_;
  std::vector<Progress> steps_;
  SteadyClock::time_point next_question_;
};

}  // namespace grader::remote
