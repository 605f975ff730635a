#include "base/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "base/error.hpp"
#include "base/files.hpp"

namespace grader {
namespace {

int flock_operation(FileLock::Mode mode) {
  return mode == FileLock::Mode::shared ? LOCK_SH : LOCK_EX;
}

}  // namespace

FileLock FileLock::take(const fs::path& path, Mode mode) {
  Fd fd = Fd::open(path, fs::is_directory(path) ? O_RDONLY : O_RDONLY | O_CREAT);
  while (::flock(fd.get(), flock_operation(mode)) != 0) {
    if (errno != EINTR) throw_errno("cannot lock {}", path.string());
  }
  return FileLock(std::move(fd));
}

std::optional<FileLock> FileLock::try_take(const fs::path& path, Mode mode) {
  Fd fd(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (fd && ::flock(fd.get(), flock_operation(mode) | LOCK_NB) == 0) return FileLock(std::move(fd));
  if (errno == ENOENT || errno == EWOULDBLOCK) return std::nullopt;
  throw_errno("cannot lock {}", path.string());
}

void remove_unlocked(const fs::path& parent) {
  for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
    if (const auto unused = FileLock::try_take(entry.path())) remove_tree(entry.path());
  }
}

}  // namespace grader
