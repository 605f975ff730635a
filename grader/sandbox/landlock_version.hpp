#pragma once

#include <algorithm>

#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace grader::sandbox {

/// The version of the kernel's Landlock, or 0 if it has none.
inline int landlock_version() {
  const long version =
      ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  return std::max(static_cast<int>(version), 0);
}

}  // namespace grader::sandbox
