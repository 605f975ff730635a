#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <stop_token>

#include "base/units.hpp"

namespace grader {

/// Wakes threads that wait for work. Note rings() before looking for work, then wait() with it: a
/// ring in between is not lost.
class Doorbell {
 public:
  void ring() {
    const std::lock_guard lock(mutex_);
    ++rings_;
    rung_.notify_all();
  }

  std::uint64_t rings() const {
    const std::lock_guard lock(mutex_);
    return rings_;
  }

  void wait(std::uint64_t rings_seen, Duration patience, const std::stop_token& stop = {}) {
    std::unique_lock lock(mutex_);
    rung_.wait_for(lock, stop, patience, [&] { return rings_ != rings_seen; });
  }

 private:
  mutable std::mutex mutex_;
  std::condition_variable_any rung_;
  std::uint64_t rings_ = 0;
};

}  // namespace grader
