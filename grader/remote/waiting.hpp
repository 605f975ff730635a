#pragma once

#include <chrono>
#include <mutex>
#include <stop_token>
#include <string>
#include <utility>

#include "base/log.hpp"
#include "daemon/doorbell.hpp"

// Helpers for loops that wait out another machine's trouble.
namespace grader::remote {

using Clock = std::chrono::steady_clock;

/// Sleeps. False, and at once, if a stop is requested.
inline bool rest(Duration time, const std::stop_token& stop) {
  Doorbell().wait(0, time, stop);
  return !stop.stop_requested();
}

/// Warns of a lasting trouble once, however often it is met. Safe for several threads.
class Trouble {
 public:
  void warn(const std::string& what) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(last_, what) != what) log_warning("{}", what);
  }

  /// True if there was a trouble.
  bool end() {
    const std::lock_guard lock(mutex_);
    return !std::exchange(last_, {}).empty();
  }

 private:
  std::mutex mutex_;
  std::string last_;
};

}  // namespace grader::remote
