#pragma once

#include <chrono>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "base/digest.hpp"
#include "base/units.hpp"

namespace grader::campus {

/// Values that wait in memory under secret keys, such as the states of log-ins. A nonce that is
/// kept in one is used up with it, so no token is taken twice. Strangers can add values, so past
/// `capacity` the oldest go. Safe for several threads.
template <typename Value>
class OneTime {
 public:
  explicit OneTime(Duration lifetime = std::chrono::minutes(15), std::size_t capacity = 50'000)
      : lifetime_(lifetime), capacity_(capacity) {}

  /// Returns the key.
  std::string put(Value value, Timestamp now) {
    std::string key = random_hex(24);
    const std::lock_guard lock(mutex_);
    while (!order_.empty() && (order_.size() >= capacity_ || !is_live(order_.front(), now))) {
      values_.erase(order_.front());
      order_.pop_front();
    }
    values_.emplace(key, std::pair(now, std::move(value)));
    order_.push_back(key);
    return key;
  }

  /// Nothing if the key is unknown, used or too old.
  std::optional<Value> take(const std::string& key, Timestamp now) {
    const std::lock_guard lock(mutex_);
    if (!is_live(key, now)) return std::nullopt;
    return std::move(values_.extract(key).mapped().second);
  }

  /// Like take(), but the value stays.
  std::optional<Value> peek(const std::string& key, Timestamp now) {
    const std::lock_guard lock(mutex_);
    if (!is_live(key, now)) return std::nullopt;
    return values_.at(key).second;
  }

 private:
  bool is_live(const std::string& key, Timestamp now) const {
    const auto found = values_.find(key);
    return found != values_.end() && now - found->second.first < lifetime_;
  }

  const Duration lifetime_;
  const std::size_t capacity_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::pair<Timestamp, Value>> values_;
  std::deque<std::string> order_;
};

}  // namespace grader::campus
