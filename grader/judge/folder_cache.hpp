#pragma once

#include "judge/workspace.hpp"

namespace grader {

// A cache is a folder with a folder for each entry. Whoever uses one holds a shared lock on it.

/// What the files under `entry` take, a block each at least. It may be removed meanwhile.
Bytes size_of_entry(const fs::path& entry);

/// Makes `entry` the last that trim_cache() would remove.
void mark_used(const fs::path& entry);

/// Removes the entries that were used longest ago, except those in use, until the rest take no
/// more than `size`. Returns what they take.
Bytes trim_cache(const Workspace& workspace, const fs::path& cache, Bytes size);

}  // namespace grader
