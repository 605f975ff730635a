#include "dispatch/rush.hpp"

#include <algorithm>
#include <chrono>

namespace grader {
namespace {

/// This counts users and not submissions, so that one user cannot pause the workers.
constexpr std::size_t crowd_size = 20;
constexpr Duration crowd_span = std::chrono::milliseconds(200);
constexpr Duration longest_rush = std::chrono::seconds(10);
constexpr Duration rush_period = std::chrono::minutes(1);

}  // namespace

void Rush::note(PersonId user) {
  const std::lock_guard lock(mutex_);
  const Duration now = clock_.ticks();
  arrivals_[user] = now;
  std::erase_if(arrivals_, [&](const auto& arrival) { return arrival.second <= now - crowd_span; });
  if (arrivals_.size() < crowd_size) return;
  if (!began_ || now >= *began_ + rush_period) began_ = now;
  until_ = std::min(now + crowd_span, *began_ + longest_rush);
}

bool Rush::is_on() const {
  const std::lock_guard lock(mutex_);
  return began_ && clock_.ticks() < until_;
}

}  // namespace grader
