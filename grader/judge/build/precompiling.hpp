#pragma once

// Work that is done once for a toolchain, so that each build takes less time.

#include <string_view>

#include "catalog/config.hpp"
#include "sandbox/runner.hpp"

namespace grader {

/// Returns limits wider than those for compiling a solution, since the work is larger and may run
/// at the lowest priority.
Limits precompile_limits(const Config& config);

/// Runs a tool until it ends or its folder is removed. Throws JudgeError, naming `what`, if it
/// fails.
void run_precompiler(Runner& runner, RunRequest request, const Language& language,
                     std::string_view what);

/// Starts `grader precompile` for the language, unless the file `attempt` shows a recent start.
void precompile_in_background(const Config& config, const Language& language,
                              const fs::path& attempt, std::vector<std::string> options = {});

}  // namespace grader
