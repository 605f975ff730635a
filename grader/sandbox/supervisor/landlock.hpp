#pragma once

#include "sandbox/landlock_version.hpp"
#include "sandbox/supervisor/view.hpp"

namespace grader::sandbox {

/// Rules that allow `view` and nothing else. They follow the files wherever those are mounted.
Fd landlock_rules(const View& view);

/// Applies the rules to this process and all that it starts.
void enforce_landlock(const Fd& rules);

}  // namespace grader::sandbox
