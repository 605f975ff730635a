// How near the sandbox's CPU time and memory are to those of the same program run bare.

#include <cmath>
#include <sstream>

#include <fmt/core.h>

#include "measures.hpp"
#include "support/process.hpp"

namespace grader::bench {
namespace {

struct Figures {
  std::vector<double> milliseconds;
  std::vector<double> mebibytes;

  void add(Duration time, Bytes memory) {
    milliseconds.push_back(static_cast<double>(time.count()) / 1000);
    mebibytes.push_back(static_cast<double>(memory) / mib);
  }
};

/// The target for both figures is 5% or 2 of their units.
std::string compared(const std::vector<double>& bare, const std::vector<double>& sandboxed) {
  const double expected = median(bare);
  const double reported = median(sandboxed);
  const bool near = std::abs(reported - expected) <= std::max(0.05 * expected, 2.0);
  return fmt::format("{:.1f} | {:.1f} | {}", expected, reported, near ? "yes" : "NO");
}

}  // namespace

void measure_accuracy(Bench& bench, double scale) {
  fmt::print(
      "| steps | MiB touched | bare ms | reported ms | within 5% or 2 ms | bare MiB | reported MiB "
      "| within 5% or 2 MiB |\n|---|---|---|---|---|---|---|---|\n");
  const std::vector<std::vector<std::string>> workloads{
      {"0", "0"}, {"10000000", "0"}, {"300000000", "0"}, {"0", "16"}, {"100000000", "200"}};
  for (const std::vector<std::string>& arguments : workloads) {
    Figures bare;
    Figures sandboxed;
    for (int turn = 0; turn < rounds(21, scale); ++turn) {
      std::istringstream said(
          testing::run({bench.workload, "bare", arguments[0], arguments[1]}).out);
      long microseconds = 0;
      long kibibytes = 0;
      said >> microseconds >> kibibytes;
      bare.add(Duration(microseconds), kibibytes * kib);
      const RunOutcome outcome = bench.sandbox.run(bench.request(arguments)).outcome;
      sandboxed.add(outcome.cpu_time, outcome.peak_memory);
    }
    fmt::print("| {} | {} | {} | {} |\n", arguments[0], arguments[1],
               compared(bare.milliseconds, sandboxed.milliseconds),
               compared(bare.mebibytes, sandboxed.mebibytes));
  }
  fmt::print("\n");
}

}  // namespace grader::bench
