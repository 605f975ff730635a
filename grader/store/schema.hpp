#pragma once

#include <span>

namespace grader {

/// In PRAGMA application_id, it tells our files from other programs': "GRDR".
inline constexpr int application_id = 0x47524452;

/// Script N takes a database from user_version N to N + 1. A released script never changes.
std::span<const char* const> migrations();

}  // namespace grader
