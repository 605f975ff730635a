#pragma once

#include "sandbox/supervisor/cell.hpp"

namespace grader::sandbox {

/// The launcher was gone before the order reached it, so nothing has run.
struct LauncherGone : JudgeError {
  LauncherGone() : JudgeError("the sandbox's launcher ended before a run") {}
};

/// Has the cell's launcher start the program, and holds it to its limits until it ends. `streams`
/// are those of the order. Any word from `grader`, or its end, kills the program.
RunOutcome run_and_watch(const Cell& cell, const Order& order, const std::vector<Fd>& streams,
                         const Channel& grader);

}  // namespace grader::sandbox
