#pragma once

#include <future>
#include <stop_token>

#include "sandbox/channel.hpp"
#include "sandbox/runner.hpp"

namespace grader::sandbox {

/// A run on a thread of its own. If it is dropped, the program is killed.
class BackgroundRun {
 public:
  BackgroundRun(Runner& runner, RunRequest request);
  BackgroundRun(const BackgroundRun&) = delete;
  ~BackgroundRun() { kill(); }

  /// Becomes readable when the run has ended.
  int descriptor() const { return ended_.read_end.get(); }
  void kill() { kill_.request_stop(); }
  RunResult finish() { return result_.get(); }

 private:
  Pipe ended_;
  std::stop_source kill_;
  std::future<RunResult> result_;
};

/// A pipe between two programs. It holds 1 MiB as on other judges, if the system allows that.
struct ProgramPipe : Pipe {
  ProgramPipe();

  /// Discards some of the bytes in the pipe, and never waits.
  void drain() const;
};

}  // namespace grader::sandbox
