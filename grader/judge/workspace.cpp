#include "judge/workspace.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"

namespace grader {

void prepare_data_folder(const fs::path& data) {
  if (::access((data / ".").c_str(), W_OK) == 0) return;
  std::error_code ignored;
  fs::create_directories(data.parent_path(), ignored);
  const bool exists = ::mkdir(data.c_str(), 0700) == 0 || errno == EEXIST;
  if (exists && ::access((data / ".").c_str(), W_OK) == 0) return;
  if (errno == ENOSPC) throw_errno("cannot make the data folder {}", data.string());
  throw InputError("cannot use {} as the data folder: {}", data.string(),
                   std::generic_category().message(errno));
}

Workspace::Workspace(const fs::path& data) {
  prepare_data_folder(data);
  fs::create_directories(data / "work");
  // Another process's sweep may take the folder between our making and locking it.
  while (!lock_ || !fs::exists(path_)) {
    path_ = data / "work" / fmt::format("{}-{}", ::getpid(), random_hex(4));
    fs::create_directory(path_);
    lock_ = FileLock::try_take(path_);
  }
  sweep();
}

Workspace::~Workspace() {
  remove_tree(path_);
}

bool Workspace::discard_unless_in_use(const fs::path& folder) const {
  const auto lock = FileLock::try_take(folder);
  if (!lock) return false;
  const TempFolder bin = new_folder();
  std::error_code gone;
  fs::rename(folder, bin / "discarded", gone);
  return !gone;
}

bool Workspace::is_alive(const std::string& name) const {
  const fs::path folder = path_.parent_path() / name;
  return !FileLock::try_take(folder, FileLock::Mode::shared) && fs::exists(folder);
}

void Workspace::sweep() const {
  remove_unlocked(path_.parent_path());
}

}  // namespace grader
