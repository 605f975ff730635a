#pragma once

#include <algorithm>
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

/// Replaces the file in one step: readers see all of the old content or all of the new, even after
/// a power cut.
void replace_file(const fs::path& path, std::string_view bytes);

/// Flushes every file and folder under `folder` to disk.
void sync_tree(const fs::path& folder);

/// The regular files under `folder`, relative to it, sorted.
std::vector<fs::path> files_under(const fs::path& folder);

/// Removes a tree as far as it can, read-only folders included.
void remove_tree(const fs::path& path) noexcept;

/// True if `path` is `folder` or lies under it. Only the names count, so resolve links first.
inline bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// Returns the file's inode, size and times as a text, which changes whenever the file does. It is
/// empty if the file is missing.
std::string file_stamp(const fs::path& path);

/// A part of this installation, such as "bin/grader", found from the running binary.
fs::path bundled_path(std::string_view relative);

/// One of the installation's data files, such as "config.yaml" or "problems".
fs::path shared_file(std::string_view name);

}  // namespace grader
