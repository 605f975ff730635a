#include "campus/key_sets.hpp"

#include <chrono>

#include "campus/peer.hpp"

namespace grader::campus {

struct KeySets::Entry {
  /// Returns keys that are at most `age` old, or else the latest there are. One thread fetches for
  /// all.
  std::shared_ptr<const KeySet> current(const std::string& url, Duration age, Timestamp now) {
    using namespace std::chrono_literals;
    std::unique_lock lock(mutex);
    const auto is_within = [&](Timestamp time, Duration span) {
      return std::chrono::abs(now - time) < span;
    };
    if (keys && is_within(fetched_at, age)) return keys;
    // While another thread waits for a slow site, the keys that we have still serve.
    const bool can_do_without = keys && age > 0s && is_within(fetched_at, 24h);
    auto seen = keys;
    lock.unlock();
    std::unique_lock turn(fetching, std::try_to_lock);
    if (!turn && can_do_without) return seen;
    if (!turn) turn.lock();
    // Forged tokens must not make us call the site again and again.
    if (now > tried_at + 2s || now < tried_at - 1min) fetch(url, now);
    lock.lock();
    if (keys && is_within(fetched_at, 24h) && (failure.empty() || age > 0s)) return keys;
    throw Unreachable("the issuer's keys cannot be fetched: {}", failure);
  }

  void fetch(const std::string& url, Timestamp now) {
    const auto start = std::chrono::steady_clock::now();
    try {
      auto fetched = std::make_shared<const KeySet>(Peer({url}).json({.url = url}).dump());
      const std::lock_guard lock(mutex);
      keys = std::move(fetched);
      fetched_at = now;
      failure.clear();
    } catch (const std::runtime_error& error) {
      failure = error.what();
    }
    const auto taken = std::chrono::steady_clock::now() - start;
    tried_at = now + std::chrono::duration_cast<Timestamp::duration>(taken);
  }

  std::mutex mutex;  ///< For the next two.
  std::shared_ptr<const KeySet> keys;
  Timestamp fetched_at{};
  std::mutex fetching;  ///< For the rest.
  Timestamp tried_at{};
  std::string failure;
};

std::shared_ptr<KeySets::Entry> KeySets::entry_for(const std::string& url) {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Entry>& entry = entries_[url];
  if (!entry) entry = std::make_shared<Entry>();
  return entry;
}

Json KeySets::verified(std::string_view token, const std::string& keys_url,
                       const Expected& expected, Timestamp now) {
  const std::shared_ptr<Entry> entry = entry_for(keys_url);
  Json claims;
  try {
    claims = entry->current(keys_url, std::chrono::hours(1), now)->signed_claims(token);
  } catch (const Refused&) {
    // The issuer may have a new key.
    claims = entry->current(keys_url, {}, now)->signed_claims(token);
  }
  check_claims(claims, expected, now);
  return claims;
}

}  // namespace grader::campus
