#pragma once

#include "catalog/config.hpp"

// The settings, and the problems outside the data folder, as a backup holds them. Each file lies
// under outside/ by its absolute path, so that `../common/random.hpp` still leads to it. The
// config.yaml beside that folder has the same settings, and names the copies.
namespace grader::app {

bool has_bundled_config(const Config& config);

/// Returns the settings that the command was given or, failing that, those that the daemon last
/// started with. A nightly backup is seldom run from the daemon's folder.
Config settings_of_judge(const Config& config);

/// Links each file under `folder` into `staged`. Symbolic links cost no room, and hard ones would
/// change the files' times.
void stage_links(const Config& config, const fs::path& folder, const fs::path& staged);

/// Writes config.yaml and outside/ into `staged`.
void stage_outside(const Config& config, const fs::path& staged);

/// Whether two folders have the same config.yaml and outside/.
bool same_outside(const fs::path& one, const fs::path& other);

}  // namespace grader::app
