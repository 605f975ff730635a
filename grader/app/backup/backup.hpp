#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"

// A backup is a zip laid out like the data folder: grader.db in the format that it had, problems/,
// removed/, uploads/, and from tests/ the seeds and added tests, which make the same tests again.
// outside.hpp describes the rest. It leaves out the caches.
namespace grader::app {

struct BackupContents {
  std::int64_t submissions = 0;
  std::int64_t users = 0;
  fs::path config;  ///< The file whose settings it holds. A restore leaves this empty.
};

/// Safe while the daemon runs. `file` appears whole or not at all, readable by its owner alone.
BackupContents write_backup(const Caller& caller, const fs::path& file);

struct Restored {
  BackupContents contents;
  /// The folder that holds what the backup replaced, if anything.
  std::optional<fs::path> set_aside;
  std::optional<fs::path> config;  ///< The backup's settings, if they are not the judge's.
  /// A file that the judge will read in place of `config`.
  std::optional<fs::path> overriding_config;
  std::vector<std::string> paused_platforms;
  bool lacks_settings = false;  ///< Neither the backup, which is old, nor the judge has any.
};

/// Changes nothing unless the backup is sound and no other grader is at work on the data folder.
Restored restore_backup(const Caller& caller, const fs::path& file);

}  // namespace grader::app
