#pragma once

#include <functional>

#include "sandbox/runner.hpp"

namespace grader {

/// Runs a program, and again if the host killed or paused it. One that is killed three times in a
/// row is taken to do that itself.
RunResult run_undisturbed(Runner& runner, const RunRequest& request);

/// Calls `run`, and again while the outcome may be the host's doing: as above, over the CPU limit
/// by a little or on a slow machine, or out of wall time through waiting for a core. Returns the
/// last outcome, which must be judged against the limits of `request`. Throws MachineBusy if the
/// host stays too busy to tell.
RunOutcome repeat_if_unlucky(Runner& runner, const RunRequest& request,
                             const std::function<RunOutcome(const RunRequest&)>& run);

/// repeat_if_unlucky() around Runner::run().
RunResult run_fairly(Runner& runner, const RunRequest& request);

}  // namespace grader
