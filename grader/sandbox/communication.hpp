#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "sandbox/runner.hpp"

namespace grader {

/// A manager and the processes of a solution, each of which talks to the manager alone.
struct CommunicationRequest {
  /// Its arguments gain two paths for each process: of the pipe from it, and of the pipe to it.
  RunRequest manager;
  /// Each gains its index as its last argument, if there are several.
  std::vector<RunRequest> processes;
  /// A process gets the pipes as paths, from the manager and to it, and not as standard streams.
  bool paths = false;
  /// Once either of these returns true for a run that has ended, all other runs are killed.
  std::function<bool(const RunOutcome&)> process_failed;
  std::function<bool(const RunResult&)> manager_rejected;
};

struct Communication {
  RunResult manager;
  std::vector<RunOutcome> processes;
  std::optional<std::size_t> failed;  ///< The process that failed by itself, if one did.
};

/// Runs all at once. Nobody sees the end of a pipe before the other side has ended, so one failure
/// is never taken for another.
Communication communicate(Runner& runner, CommunicationRequest request);

}  // namespace grader
