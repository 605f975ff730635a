#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <unordered_map>

namespace grader::web {

/// A token bucket for each key: `burst` at once, then `per_second`. Safe for several threads.
class Throttle {
 public:
  using SteadyClock = std::chrono::steady_clock;

  Throttle(double burst, double per_second) : burst_(burst), per_second_(per_second) {}

  bool take(const std::string& key, SteadyClock::time_point time = SteadyClock::now());
  void give_back(const std::string& key);
  /// Returns how long until take() can succeed, rounded up, and one second at least.
  std::chrono::seconds wait_for(const std::string& key);

 private:
  struct Bucket {
    double tokens = 0;
    SteadyClock::time_point counted_at;
  };

  double tokens_at(const Bucket& bucket, SteadyClock::time_point time) const;

  double burst_;
  double per_second_;
  std::mutex mutex_;
  std::unordered_map<std::string, Bucket> buckets_;
  std::size_t sweep_at_ = 0;
};

}  // namespace grader::web
