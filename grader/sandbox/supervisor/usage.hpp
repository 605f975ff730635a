#pragma once

#include <map>

#include "sandbox/supervisor/cell.hpp"

namespace grader::sandbox {

struct Usage {
  Duration cpu_time{};
  Bytes memory = 0;
  int threads = 0;
};

/// Reads from /proc what the run under way uses.
class Meter {
 public:
  explicit Meter(const Cell& cell) : cell_(cell) {}

  /// Summed over the run's processes.
  Usage read();
  /// Notes how long the run's threads have been kept from a processor. It costs more than read().
  void note_waiting();
  Duration waited_for_cpu() const;

 private:
  std::vector<std::string> processes() const;

  const Cell& cell_;
  std::map<std::string, Duration> longest_waits_;  ///< Among each process's threads.
};

}  // namespace grader::sandbox
