#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"

namespace grader {

std::string read_file(const fs::path& path);

/// Opens a file that the user named; what is wrong with it is an InputError.
Fd open_user_file(const fs::path& path);

/// Reads a file that the user named. Past `limit` it throws TooLarge without reading the rest.
std::string read_user_file(const fs::path& path, Bytes limit);

void write_file(const fs::path& path, std::string_view bytes);

/// Copies all of a regular or in-memory file to `path`.
void write_file(const fs::path& path, const Fd& content);

/// Readers see the old content or the new, never a part, also after a power cut.
void replace_file(const fs::path& path, std::string_view bytes);

/// Flushes every file and folder under `folder` to disk.
void sync_tree(const fs::path& folder);

/// The regular files under `folder`, relative to it, sorted.
std::vector<fs::path> files_under(const fs::path& folder);

/// Removes a tree as far as it can, read-only folders included.
void remove_tree(const fs::path& path) noexcept;

/// Changes whenever the file does: its inode, size and times. Empty if it is missing.
std::string file_stamp(const fs::path& path);

/// A part of this installation, such as "share/grader/config.yaml", found from the running binary.
fs::path bundled_path(std::string_view relative);

/// A new folder that is removed with its content, unless it is moved away first.
class TempFolder {
 public:
  explicit TempFolder(const fs::path& parent = fs::temp_directory_path());
  TempFolder(TempFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  TempFolder& operator=(TempFolder&&) = delete;
  ~TempFolder();

  const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }

  /// Renames the folder to `target` in one step. False if `target` is there already.
  bool publish_as(const fs::path& target);

 private:
  fs::path path_;
};

/// An advisory lock on a file or folder, which the kernel drops when its process dies.
class FileLock {
 public:
  enum class Mode { shared, exclusive };

  /// Waits for the lock. A missing `path` is created as a file.
  static FileLock take(const fs::path& path, Mode mode = Mode::exclusive);
  /// Nothing if `path` is missing or someone holds a lock that conflicts.
  static std::optional<FileLock> try_take(const fs::path& path, Mode mode = Mode::exclusive);

 private:
  explicit FileLock(Fd fd) : fd_(std::move(fd)) {}
  Fd fd_;
};

}  // namespace grader
