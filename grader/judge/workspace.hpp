#pragma once

#include <optional>
#include <string>

#include "base/file_lock.hpp"
#include "base/temp_folder.hpp"

namespace grader {

/// Makes the data folder, open to its owner alone, unless it exists. Throws InputError.
void prepare_data_folder(const fs::path& data);

/// This process's scratch folder under DATA/work. The process holds a lock on it for life, so the
/// folder also tells others whether the process is alive, whatever ended it.
class Workspace {
 public:
  explicit Workspace(const fs::path& data);
  Workspace(const Workspace&) = delete;
  ~Workspace();

  const fs::path& path() const { return path_; }
  std::string name() const { return path_.filename().string(); }
  TempFolder new_folder() const { return TempFolder(path_); }

  /// Removes a folder of the data folder in one step, unless someone holds a lock on it.
  bool discard_unless_in_use(const fs::path& folder) const;

  /// Whether the process whose workspace has this name still runs.
  bool is_alive(const std::string& name) const;

  /// Removes the workspaces of processes that died.
  void sweep() const;

 private:
  fs::path path_;
  std::optional<FileLock> lock_;
};

}  // namespace grader
