#pragma once

#include <cstdint>

/// SplitMix64. Unlike <random>'s distributions, it gives the same numbers with every compiler and
/// standard library. Draw once in a statement: the order in which arguments are evaluated varies.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  /// Uniform from `low` to `high`, both included.
  std::uint64_t between(std::uint64_t low, std::uint64_t high) {
    const std::uint64_t count = high - low + 1;
    if (count == 0) return next();
    // The first 2^64 mod count values would favour the low results.
    const std::uint64_t unfair = -count % count;
    std::uint64_t bits = next();
    while (bits < unfair) bits = next();
    return low + bits % count;
  }

 private:
  std::uint64_t state_;
};
