#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <vector>

#include "base/files.hpp"
#include "base/units.hpp"

namespace grader {

/// Programs of these sizes fit a core's own cache, fit the shared one, or fill much of it.
inline constexpr std::array<Bytes, 3> probe_tables{128 * kib, 2 * mib, 8 * mib};

/// For each of probe_tables, the CPU time that one read of a random word takes, in nanoseconds.
using ReadTimes = std::array<double, probe_tables.size()>;

struct SpeedSample {
  Timestamp taken_at{};
  bool quiet = false;  ///< Hardly anything else was running.
  ReadTimes times{};
};

/// What is usual for a machine: the median of its quiet samples. One that has never been seen quiet
/// has a norm only after an hour's samples.
std::optional<ReadTimes> norm_of(const std::vector<SpeedSample>& samples);

/// How many times slower than `norm` a program that uses `memory` may be at `times`. It is exactly
/// 1 where the difference could be noise.
double slowdown_at(const ReadTimes& times, const ReadTimes& norm, Bytes memory);

/// Other programs make a solution use more CPU time, by taking its place in the caches or sharing
/// its core's circuits. This times a fixed piece of work to find out how much. Safe for threads.
class MachineSpeed {
 public:
  /// The samples are kept in `file`.
  explicit MachineSpeed(fs::path file) : file_(std::move(file)) {}

  /// Returns slowdown_at() for this moment. That takes about 40 ms, or four times as long on a slow
  /// or busy machine.
  double slowdown(Bytes memory);

  /// Adds a sample, if the last is old.
  void keep_norm_fresh();

 private:
  std::vector<SpeedSample> stored_samples() const;
  void store_if_due(std::vector<SpeedSample>& samples, const SpeedSample& sample) const;

  fs::path file_;
  std::mutex mutex_;
};

}  // namespace grader
