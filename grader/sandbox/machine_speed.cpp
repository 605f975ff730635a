#include "sandbox/machine_speed.hpp"

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <fstream>
#include <limits>
#include <system_error>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/clock.hpp"

namespace grader {
namespace {

constexpr double least_slowdown = 1.5;
constexpr auto sample_interval = std::chrono::minutes(10);
constexpr int most_probes = 4;
constexpr std::size_t most_samples = 15;
constexpr std::size_t fewest_busy_samples = 7;
/// Long enough for the kernel to give the core to others in between, as it does to a solution.
constexpr double probe_nanoseconds = 10e6;
constexpr int reads_in_lap = 4000;

double thread_nanoseconds() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

/// Each read decides where the next one is, so the processor cannot fetch ahead.
class ProbeTable {
 public:
  explicit ProbeTable(Bytes size) : words_(static_cast<std::size_t>(size) / sizeof(Word), 1) {}

  /// Straight after the whole table has been read, others have had no time to displace it.
  double best_time() {
    double best = std::numeric_limits<double>::max();
    for (int round = 0; round < 5; ++round) {
      for (std::size_t i = 0; i < words_.size(); i += 8) state_ = state_ + words_[i];
      best = std::min(best, lap());
    }
    return best;
  }

  double steady_time() {
    double sum = 0;
    int laps = 0;
    for (; sum * reads_in_lap < probe_nanoseconds; ++laps) sum += lap();
    return sum / laps;
  }

 private:
  using Word = std::uint64_t;

  double lap() {
    const Word* words = words_.data();
    const Word mask = words_.size() - 1;
    const double began = thread_nanoseconds();
    Word state = state_;
    for (int i = 0; i < reads_in_lap; ++i)
      state = state * 6364136223846793005U + words[(state >> 32) & mask];
    state_ = state;
    return (thread_nanoseconds() - began) / reads_in_lap;
  }

  std::vector<Word> words_;
  volatile Word state_ = 1;  // Keeps the reads from being optimised away.
};

bool is_quiet() {
  std::ifstream load("/proc/loadavg");
  double average = 0;
  unsigned running = 0;
  return load >> average >> average >> average >> running &&
         running <= std::max(1U, std::thread::hardware_concurrency() / 4);
}

struct SpeedProbe {
  SpeedSample sample;
  ReadTimes best{};
};

SpeedProbe probe_speed() {
  SpeedProbe probe{{system_clock().now(), true}};
  for (std::size_t i = 0; i < probe_tables.size(); ++i) {
    ProbeTable table(probe_tables.at(i));
    probe.best.at(i) = table.best_time();
    probe.sample.times.at(i) = table.steady_time();
    probe.sample.quiet = probe.sample.quiet && is_quiet();
  }
  return probe;
}

bool is_sample_due(const std::vector<SpeedSample>& samples, Timestamp now) {
  return samples.empty() || std::chrono::abs(now - samples.back().taken_at) >= sample_interval;
}

}  // namespace

std::optional<ReadTimes> norm_of(const std::vector<SpeedSample>& samples) {
  const bool any_quiet = std::ranges::any_of(samples, &SpeedSample::quiet);
  if (!any_quiet && samples.size() < fewest_busy_samples) return std::nullopt;
  ReadTimes norm{};
  for (std::size_t i = 0; i < norm.size(); ++i) {
    std::vector<double> times;
    for (const SpeedSample& sample : samples) {
      if (sample.quiet == any_quiet) times.push_back(sample.times.at(i));
    }
    std::ranges::sort(times);
    norm.at(i) = times[times.size() / 2];
  }
  return norm;
}

double slowdown_at(const ReadTimes& times, const ReadTimes& norm, Bytes memory) {
  double slowdown = times[0] / norm[0];
  for (std::size_t i = 1; i < times.size() && probe_tables.at(i) <= memory; ++i)
    slowdown = std::max(slowdown, times.at(i) / norm.at(i));
  return slowdown < least_slowdown ? 1 : slowdown;
}

double MachineSpeed::slowdown(Bytes memory) {
  const std::lock_guard lock(mutex_);
  std::vector<SpeedSample> samples = stored_samples();
  // Others' load comes and goes, so beside it the slowest probe counts. With nothing else running,
  // a slow probe is more likely a moment's noise.
  bool quiet = true;
  double slowest = 1;
  for (int probes = 0; probes < most_probes; ++probes) {
    const SpeedProbe probe = probe_speed();
    store_if_due(samples, probe.sample);
    const double found =
        slowdown_at(probe.sample.times, norm_of(samples).value_or(probe.best), memory);
    quiet = quiet && probe.sample.quiet;
    if (quiet && found == 1) return 1;
    slowest = std::max(slowest, found);
  }
  return slowest;
}

void MachineSpeed::keep_norm_fresh() {
  const std::lock_guard lock(mutex_);
  std::vector<SpeedSample> samples = stored_samples();
  const bool could_be_first_quiet =
      std::ranges::none_of(samples, &SpeedSample::quiet) && is_quiet();
  if (could_be_first_quiet || is_sample_due(samples, system_clock().now()))
    store_if_due(samples, probe_speed().sample);
}

std::vector<SpeedSample> MachineSpeed::stored_samples() const {
  std::vector<SpeedSample> samples;
  std::ifstream lines(file_);
  SpeedSample sample;
  for (Timestamp::rep time = 0; lines >> time >> sample.quiet;) {
    sample.taken_at = Timestamp(Timestamp::duration(time));
    for (double& nanoseconds : sample.times) lines >> nanoseconds;
    if (lines && std::ranges::min(sample.times) > 0) samples.push_back(sample);
  }
  return samples;
}

void MachineSpeed::store_if_due(std::vector<SpeedSample>& samples,
                                const SpeedSample& sample) const {
  const bool is_first_quiet = sample.quiet && std::ranges::none_of(samples, &SpeedSample::quiet);
  if (!is_first_quiet && !is_sample_due(samples, sample.taken_at)) return;
  if (samples.size() >= most_samples) {
    // However long a load lasts, it never pushes the quiet samples out.
    const auto busy = std::ranges::find(samples, false, &SpeedSample::quiet);
    samples.erase(busy == samples.end() ? samples.begin() : busy);
  }
  samples.push_back(sample);
  std::string text;
  for (const auto& [taken_at, quiet, times] : samples) {
    text += fmt::format("{} {:d} {:.2f}\n", taken_at.time_since_epoch().count(), quiet,
                        fmt::join(times, " "));
  }
  try {
    replace_file(file_, text);
  } catch (const std::system_error&) {
    // A full disk must not cost a verdict.
    return;
  }
}

}  // namespace grader
