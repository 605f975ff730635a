#include "base/files.hpp"

#include <algorithm>
#include <cstdlib>

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.hpp"
#include "base/error.hpp"

namespace grader {
namespace {

void make_removable(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_directory(fs::symlink_status(path, ignored))) return;
  fs::permissions(path, fs::perms::owner_all, fs::perm_options::add, ignored);
  for (fs::directory_iterator entry(path, ignored), end; entry != end; entry.increment(ignored)) {
    make_removable(entry->path());
  }
}

}  // namespace

std::string read_file(const fs::path& path) {
  return Fd::open(path, O_RDONLY).read();
}

Fd open_user_file(const fs::path& path) {
  Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) {
    throw InputError("cannot read {}: {}", path.string(), std::generic_category().message(errno));
  }
  if (fs::is_directory(path)) throw InputError("{} is a folder, not a file", path.string());
  return file;
}

std::string read_user_file(const fs::path& path, Bytes limit) {
  std::string bytes = open_user_file(path).read(limit == unlimited ? limit : limit + 1);
  if (std::ssize(bytes) > limit) {
    throw TooLarge("{} is larger than the limit of {}", path.string(), format_bytes(limit));
  }
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  const Fd file = Fd::open(path, O_WRONLY | O_CREAT | O_TRUNC);
  try {
    file.write(bytes);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + path.string());
  }
}

void write_file(const fs::path& path, const Fd& content) {
  const Fd file = Fd::open(path, O_WRONLY | O_CREAT | O_TRUNC);
  off_t offset = 0;
  while (const ssize_t count = ::sendfile(file.get(), content.get(), &offset, gib)) {
    if (count < 0 && errno != EINTR) throw_errno("cannot write {}", path.string());
  }
}

void replace_file(const fs::path& path, std::string_view bytes) {
  const fs::path draft = path.string() + "." + random_hex(4) + ".part";
  try {
    write_file(draft, bytes);
    Fd::open(draft, O_RDONLY).sync();
    fs::rename(draft, path);
  } catch (...) {
    remove_tree(draft);
    throw;
  }
  Fd::open(fs::absolute(path).parent_path(), O_RDONLY).sync();
}

void sync_tree(const fs::path& folder) {
  // Starting every write first lets the disk take them as one batch.
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    ::sync_file_range(Fd::open(entry.path(), O_RDONLY).get(), 0, 0, SYNC_FILE_RANGE_WRITE);
  }
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    Fd::open(entry.path(), O_RDONLY).sync();
  }
  Fd::open(folder, O_RDONLY).sync();
}

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(folder));
  }
  std::sort(files.begin(), files.end());
  return files;
}

void remove_tree(const fs::path& path) noexcept {
  std::error_code error;
  fs::remove_all(path, error);
  if (!error) return;
  make_removable(path);
  fs::remove_all(path, error);
}

std::string file_stamp(const fs::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return {};
  return fmt::format("{}:{}:{}.{}:{}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

fs::path bundled_path(std::string_view relative) {
  static const fs::path prefix = [] {
    const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
    const bool in_libexec = folder.parent_path().filename() == "libexec";
    return in_libexec ? folder.parent_path().parent_path() : folder.parent_path();
  }();
  return prefix / relative;
}

fs::path shared_file(std::string_view name) {
  return bundled_path(GRADER_SHARE) / name;
}

}  // namespace grader
