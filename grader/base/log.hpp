#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace grader {

/// Turns on log_info(). Long-running commands do; the others show warnings alone.
void enable_info_log();

/// Writes one harmless line to standard error, whatever `message` holds.
void write_log(bool warning, std::string_view message);

template <typename... Args>
void log_info(fmt::format_string<Args...> message, Args&&... args) {
  write_log(false, fmt::format(message, std::forward<Args>(args)...));
}

template <typename... Args>
void log_warning(fmt::format_string<Args...> message, Args&&... args) {
  write_log(true, fmt::format(message, std::forward<Args>(args)...));
}

/// Warns of a lasting trouble once, however often it is met. Safe for several threads.
class Trouble {
 public:
  void warn(const std::string& what) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(last_, what) != what) log_warning("{}", what);
  }

  void end() {
    const std::lock_guard lock(mutex_);
    last_.clear();
  }

 private:
  std::mutex mutex_;
  std::string last_;
};

}  // namespace grader
