#pragma once

#include "sandbox/supervisor/launcher_process.hpp"

namespace grader::sandbox {

struct Usage {
  Duration cpu_time{};
  Bytes memory = 0;
  int threads = 0;
};

/// Reads from /proc what the run under way uses.
class Meter {
 public:
  explicit Meter(const LauncherProcess& process) : launcher_(process) {}

  /// Returns the sum over the run's processes.
  Usage read() const;
  /// False if all the run's threads sleep of their own accord. It costs more than read().
  bool is_active() const;
  /// The size of the files on `device` that the run has removed and still holds open.
  Bytes removed_files(dev_t device) const;

 private:
  std::vector<std::string> processes() const;

  const LauncherProcess& launcher_;
};

}  // namespace grader::sandbox
