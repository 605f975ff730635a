#include "sandbox/supervisor/usage.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <set>

#include <sys/stat.h>
#include <unistd.h>

#include "sandbox/supervisor/listing.hpp"

namespace grader::sandbox {
namespace {

/// Empty if the process is gone.
std::string proc_text(const Fd& proc, const std::string& name) {
  const Fd file = open_in(proc, name);
  // A status lists the user's groups, of which there may be many.
  std::array<char, 16 * kib> text;
  const ssize_t size = file ? ::read(file.get(), text.data(), text.size()) : 0;
  return {text.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

/// The kernel escapes line breaks in a process's name, so a label cannot be forged.
long status_field(const std::string& status, std::string_view label) {
  const std::size_t at = status.find(label);
  return at == std::string::npos ? 0 : std::atol(status.c_str() + at + label.size());
}

Bytes memory_in(const std::string& status) {
  return kib * (status_field(status, "\nVmRSS:") + status_field(status, "\nVmPTE:") +
                status_field(status, "\nVmSwap:"));
}

/// Once the main thread has ended, only the others tell the process's memory.
Bytes memory_by_threads(const Fd& proc, const std::string& process) {
  for (const std::string& thread : names_in(proc, process + "/task")) {
    const Bytes memory =
        memory_in(proc_text(proc, fmt::format("{}/task/{}/status", process, thread)));
    if (memory > 0) return memory;
  }
  return 0;
}

/// Returns the CPU time of all the process's threads, and of the children that it has reaped.
Duration cpu_time_in(const std::string& stat) {
  const std::size_t name_end = stat.rfind(')');
  if (name_end == std::string::npos) return {};
  std::array<long, 4> ticks{};
  std::sscanf(stat.c_str() + name_end,
              ") %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %ld %ld %ld %ld", &ticks[0], &ticks[1],
              &ticks[2], &ticks[3]);
  return Duration(std::chrono::seconds(ticks[0] + ticks[1] + ticks[2] + ticks[3])) /
         ::sysconf(_SC_CLK_TCK);
}

/// Whether the thread is running, ready to run, or waiting for a disk.
bool is_active_in(const std::string& stat) {
  const std::size_t name_end = stat.rfind(')');
  return name_end != std::string::npos &&
         (stat.compare(name_end, 3, ") R") == 0 || stat.compare(name_end, 3, ") D") == 0);
}

}  // namespace

std::vector<std::string> Meter::processes() const {
  const pid_t program = launcher_.state().program;
  if (program == 0) return {};
  if (launcher_.plan().role == Role::program) return {std::to_string(program)};
  std::vector<std::string> names = names_in(launcher_.proc());
  std::erase_if(names, [&](const std::string& name) {
    const pid_t pid = std::atoi(name.c_str());
    return pid <= 1 || (!launcher_.plan().namespaces && ::getpgid(pid) != program);
  });
  return names;
}

Usage Meter::read() const {
  // Whoever reaps is read before whoever is reaped, so no time counts twice.
  Usage usage{.cpu_time = launcher_.state().reaped_cpu_time};
  for (const std::string& process : processes()) {
    const std::string status = proc_text(launcher_.proc(), process + "/status");
    const Bytes memory = memory_in(status);
    usage.memory += memory > 0 ? memory : memory_by_threads(launcher_.proc(), process);
    usage.threads += static_cast<int>(status_field(status, "\nThreads:"));
    usage.cpu_time += cpu_time_in(proc_text(launcher_.proc(), process + "/stat"));
  }
  return usage;
}

Bytes Meter::removed_files(dev_t device) const {
  std::set<ino_t> seen;
  Bytes total = 0;
  for (const std::string& process : processes()) {
    // A thread may have descriptors of its own.
    for (const std::string& thread : names_in(launcher_.proc(), process + "/task")) {
      const Fd open = open_in(launcher_.proc(), fmt::format("{}/task/{}/fd", process, thread));
      for (const std::string& number : names_in(open)) {
        struct stat file {};
        if (::fstatat(open.get(), number.c_str(), &file, 0) != 0) continue;
        const bool removed = S_ISREG(file.st_mode) && file.st_nlink == 0 && file.st_dev == device;
        if (removed && seen.insert(file.st_ino).second) total += file.st_size;
      }
    }
  }
  return total;
}

bool Meter::is_active() const {
  const std::vector<std::string> all = processes();
  for (const std::string& process : all) {
    for (const std::string& thread : names_in(launcher_.proc(), process + "/task")) {
      const std::string name = fmt::format("{}/task/{}/stat", process, thread);
      if (is_active_in(proc_text(launcher_.proc(), name))) return true;
    }
  }
  // Before the program has started, it is the launcher that waits for a processor.
  return all.empty();
}

}  // namespace grader::sandbox
