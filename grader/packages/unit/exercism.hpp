#pragma once

#include <vector>

#include "base/fd.hpp"

namespace grader {

inline constexpr const char* exercism_config = ".meta/config.json";

bool is_exercism_exercise(const fs::path& path);

/// The exercises of an Exercism track, or of its exercises/ folder. Empty for any other folder.
std::vector<fs::path> exercism_exercises_in(const fs::path& path);

}  // namespace grader
