#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>

#include "base/clock.hpp"
#include "model/ids.hpp"

namespace grader {

/// Tells when a crowd is submitting, as before a deadline. In such a rush the daemon's own workers
/// pause, so that submissions are accepted first. Safe for several threads.
class Rush {
 public:
  explicit Rush(const Clock& clock) : clock_(clock) {}

  /// Call it as a user's submission begins to arrive.
  void note(PersonId user);

  /// Whether there is a rush. One lasts only a few seconds in each minute, so that grading never
  /// starves.
  bool is_on() const;

 private:
  const Clock& clock_;
  mutable std::mutex mutex_;
  std::map<PersonId, Duration> arrivals_;  ///< The latest of each recent user.
  std::optional<Duration> began_;
  Duration until_{};
};

}  // namespace grader
