#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "base/file_lock.hpp"

namespace grader {

/// A folder in a cache that was whole when it was opened. While this lives, it is not removed to
/// make room. Its file `.checksum` has a checksum of the other files' names and content, and one of
/// their stamps (inode, size and times) when that content was last found good.
class CacheEntry {
 public:
  enum class Check {
    usual,   ///< Reads up to 16 MiB each time, and a larger entry if a stamp has changed.
    content  ///< Reads everything.
  };

  /// Tells by other means that a folder whose checksum is missing or wrong is whole. It may throw.
  using Witness = std::function<bool(const fs::path&)>;

  /// Records the checksum of a folder that is about to be published.
  static void seal(const fs::path& draft);

  /// Returns null if the folder is missing or damaged. A damaged one is logged and removed.
  static std::shared_ptr<const CacheEntry> open(const fs::path& folder, Check check = Check::usual,
                                                const Witness& witness = {});

  /// Throws JudgeError if a file has been touched since open(). Call it before trusting a result.
  void require_unchanged() const;

 private:
  CacheEntry(fs::path folder, FileLock lock, std::string stamps)
      : folder_(std::move(folder)), lock_(std::move(lock)), stamps_(std::move(stamps)) {}

  fs::path folder_;
  FileLock lock_;
  std::string stamps_;
};

/// Whether the folder has a checksum at all. Those that release 0.1 made have none.
bool is_sealed(const fs::path& folder);

}  // namespace grader
