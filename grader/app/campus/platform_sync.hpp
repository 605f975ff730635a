#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <stop_token>
#include <thread>

#include "app/caller.hpp"
#include "app/campus/platform_client.hpp"
#include "base/log.hpp"

namespace grader::app {

/// Reads platforms' rosters, and sends them grades. It compares the outbox with the gradebooks
/// whenever the database has changed, and every 15 s, so no code that changes a grade has to tell
/// it. A difference is on disk before it is sent, and is cleared only when the platform has taken
/// that very value.
class PlatformSync {
 public:
  /// `time_limit` is for each call.
  explicit PlatformSync(Backend& backend, Duration time_limit = std::chrono::seconds(10))
      : backend_(backend), time_limit_(time_limit) {}

  /// Does what is due with each platform, for a few seconds at most. Returns whether anything was
  /// due.
  bool work(const std::stop_token& stop = {});

 private:
  struct Contact {
    PlatformClient client;
    int failures = 0;
    Duration paused_until{};
  };

  Timestamp now() const;
  Duration ticks() const;
  void compare_grades();
  bool read_course(Contact& contact, const Platform& platform);
  bool send_grades(Contact& contact, const Platform& platform, const std::stop_token& stop);

  Backend& backend_;
  Duration time_limit_;
  std::map<PlatformId, Contact> contacts_;
  std::optional<std::int64_t> compared_version_;
  Duration compared_at_{};
  Duration comparing_took_{};
  std::set<CourseId> compared_archives_;
  Trouble trouble_;
};

/// Runs a PlatformSync in the daemon.
std::jthread keep_platforms_in_step(Service& service);

}  // namespace grader::app
