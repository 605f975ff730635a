#pragma once

#include "sandbox/supervisor/view.hpp"

namespace grader::sandbox {

/// The version of the kernel's Landlock, or 0 if it has none.
int landlock_version();

/// Rules that allow `view` and nothing else. They follow the files wherever those are mounted.
Fd landlock_rules(const View& view);

/// Binds this process and all that it starts.
void enforce_landlock(const Fd& rules);

}  // namespace grader::sandbox
