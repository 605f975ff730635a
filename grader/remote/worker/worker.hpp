#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "base/log.hpp"
#include "remote/protocol/job_stream.hpp"
#include "remote/protocol/waiting.hpp"
#include "remote/worker/job_client.hpp"
#include "remote/worker/slots.hpp"

namespace grader::remote {

/// The worker's side of remote grading: it pulls jobs, keeps their leases and hands in outcomes.
class Worker {
 public:
  /// Does a job. A pausable one calls `pause` before each run, and gives the job back if that is
  /// false. What it throws becomes the job's failure.
  using Perform = std::function<Outcome(JobClient&, const std::function<bool()>& pause)>;

  struct Options {
    std::string name;
    int slots = 1;
    std::vector<LanguageOffer> languages;
    Perform perform;
    /// Called once, on another thread, if the daemon will not work with this worker.
    std::function<void(const std::string& why)> on_refusal;
  };

  /// Throws InputError if the broker refuses us. A broker or a daemon that is down is waited for.
  Worker(const BrokerAddress& address, Options options);
  /// Drains: the gradings under way end and are handed in, and searches are given back.
  ~Worker();

 private:
  struct Held {
    Held(Delivery its_delivery, const Broker& broker, Duration lease)
        : delivery(std::move(its_delivery)),
          client(broker, decode<JobOffer>(delivery.offer()), lease) {}
    const Delivery delivery;
    JobClient client;
  };

  void keep_in_touch(const std::stop_token& stop);
  void greet();
  Hello hello();
  void send_steps(const std::stop_token& stop);
  void take_jobs(bool pausable, const std::stop_token& stop);
  void handle(const Delivery& delivery, Duration lease, const std::stop_token& stop);
  Outcome perform(JobClient& client, const std::stop_token& stop);
  /// Returns the daemon's last welcome, or nothing while this worker should take no job.
  std::optional<Welcome> welcome() const;

  const Options options_;
  Broker broker_;
  Slots free_slots_;
  Signal welcomed_;
  Signal news_;
  std::atomic<bool> leaving_ = false;
  Trouble trouble_;

  mutable std::mutex mutex_;
  std::optional<Welcome> welcome_;
  SteadyClock::time_point resting_until_;
  std::list<std::shared_ptr<Held>> held_;

  std::jthread heartbeat_;
  std::jthread step_sender_;
  std::vector<std::jthread> slots_;
};

/// This machine's name and a few random digits.
std::string new_worker_name();

}  // namespace grader::remote
