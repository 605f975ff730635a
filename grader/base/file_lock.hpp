#pragma once

#include <optional>
#include <utility>

#include "base/fd.hpp"

namespace grader {

/// An advisory lock on a file or folder, which the kernel drops when its process dies.
class FileLock {
 public:
  enum class Mode { shared, exclusive };

  /// Waits for the lock. A missing `path` is created as a file.
  static FileLock take(const fs::path& path, Mode mode = Mode::exclusive);
  /// Never waits. Returns nothing if `path` is missing or someone holds a lock that conflicts.
  static std::optional<FileLock> try_take(const fs::path& path, Mode mode = Mode::exclusive);

 private:
  explicit FileLock(Fd fd) : fd_(std::move(fd)) {}
  Fd fd_;
};

/// Removes each file and folder in `parent` on which nobody holds a lock.
void remove_unlocked(const fs::path& parent);

}  // namespace grader
