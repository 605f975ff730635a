#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>
#include <sys/types.h>

#include "base/files.hpp"

namespace grader::testing {

using Arguments = std::vector<std::string>;

struct Finished {
  int status = 0;  ///< The exit code, or 128 + the signal.
  std::string out;
  std::string err;

  /// Standard output as one JSON object a line.
  std::vector<nlohmann::json> lines() const;
  /// The only line. Throws, quoting both streams, if there is not exactly one.
  nlohmann::json json() const;
};

struct ProcessOptions {
  fs::path folder;        ///< The working folder, if not this process's.
  Arguments environment;  ///< NAME=VALUE, on top of this process's.
  std::string input;
};

/// A child process, killed if it is still running when this goes out of scope.
class Process {
 public:
  explicit Process(const Arguments& command, const ProcessOptions& options = {});
  Process(Process&& other) noexcept;
  ~Process();

  pid_t pid() const { return pid_; }
  void signal(int number) const;
  bool running() const;
  /// What it has printed so far.
  std::string out() const;
  std::string err() const;
  Finished wait();

 private:
  pid_t pid_ = -1;
  Fd out_;
  Fd err_;
};

Finished run(const Arguments& command, const ProcessOptions& options = {});

/// Polls until `condition` holds. False if it does not within `patience`.
bool eventually(const std::function<bool()>& condition,
                std::chrono::seconds patience = std::chrono::seconds(120));

/// A file of the checkout, such as "reference/pooks/accepted/formula.cpp".
fs::path source_path(const fs::path& relative);

}  // namespace grader::testing
