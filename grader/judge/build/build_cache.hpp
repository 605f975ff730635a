#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/temp_folder.hpp"
#include "catalog/config.hpp"
#include "judge/build/compilation.hpp"
#include "judge/cache_entry.hpp"
#include "judge/workspace.hpp"

namespace grader {

/// Successful builds under DATA/builds, the least recently used of which make room for new ones.
/// Safe for several threads and processes.
class BuildCache {
 public:
  struct Entry {
    Compilation compilation;
    fs::path folder;
    std::shared_ptr<const CacheEntry> in_use;
  };

  BuildCache(const Config& config, const Workspace& workspace)
      : config_(config), workspace_(workspace) {}

  /// Returns the folder inside an entry, or a draft of one, that holds the built files.
  static fs::path files_in(const fs::path& entry) { return entry / "files"; }

  std::optional<Entry> find(const std::string& key) const;
  Entry add(const std::string& key, TempFolder draft, const Compilation& compilation) const;

 private:
  void make_room_for(Bytes size) const;

  const Config& config_;
  const Workspace& workspace_;
};

}  // namespace grader
