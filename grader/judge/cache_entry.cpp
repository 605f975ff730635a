#include "judge/cache_entry.hpp"

#include <algorithm>
#include <map>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "base/temp_folder.hpp"
#include "judge/checksum.hpp"

namespace grader {
namespace {

constexpr const char* checksum_name = ".checksum";
constexpr Bytes most_always_read = 16 * mib;

/// An entry's files, by their names in it.
class Listing {
 public:
  explicit Listing(const fs::path& folder) : prefix_((folder / "").string()) {
    std::error_code gone;
    for (fs::recursive_directory_iterator file(folder, gone), end; file != end;
         file.increment(gone)) {
      struct stat status {};
      if (::lstat(file->path().c_str(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
      files_.emplace(file->path().native().substr(prefix_.size()), status);
    }
    if (gone) throw_unless_damage(std::system_error(gone, "cannot list " + prefix_));
    files_.erase(checksum_name);
  }

  /// A lack of descriptors or memory says nothing about the files.
  static void throw_unless_damage(const std::system_error& error) {
    const int code = error.code().value();
    if (code == EMFILE || code == ENFILE || code == ENOMEM) throw error;
  }

  Bytes size() const {
    Bytes total = 0;
    for (const auto& [name, status] : files_) total += status.st_size;
    return total;
  }

  std::string stamps() const {
    Checksum sum;
    for (const auto& [name, status] : files_) {
      sum.add(fmt::format("{} {} {} {}.{} {}.{}", name, status.st_ino, status.st_size,
                          status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                          status.st_ctim.tv_nsec));
    }
    return sum.hex();
  }

  std::string content() const {
    Checksum sum;
    for (const auto& [name, status] : files_) {
      sum.add(fmt::format("{} {} {}", name, status.st_size, status.st_mode & S_IXUSR));
      sum.add(Fd::open(prefix_ + name, O_RDONLY));
    }
    return sum.hex();
  }

 private:
  std::string prefix_;
  std::map<std::string, struct stat> files_;
};

/// Writes the checksum in place, so that a reader never finds it empty. If that fails, the next use
/// checks the content again.
void note_good(const fs::path& folder, const std::string& content, const std::string& stamps) try {
  Fd::open(folder / checksum_name, O_WRONLY | O_CREAT).write(content + " " + stamps + "\n");
} catch (const std::system_error& error) {
  log_info("{}", error.what());
}

bool matches_checksum(const fs::path& folder, const Listing& files, const std::string& stamps,
                      CacheEntry::Check check) {
  if (!is_sealed(folder)) return false;
  const std::string noted = read_file(folder / checksum_name);
  const bool is_large = files.size() > most_always_read;
  const bool untouched = noted.find(" " + stamps) != std::string::npos;
  if (is_large && untouched && check == CacheEntry::Check::usual) return true;
  const std::string content = files.content();
  if (!noted.starts_with(content)) return false;
  if (is_large && !untouched) note_good(folder, content, stamps);
  return true;
}

bool is_whole(const fs::path& folder, const Listing& files, const std::string& stamps,
              CacheEntry::Check check, const CacheEntry::Witness& witness) try {
  if (matches_checksum(folder, files, stamps, check)) return true;
  if (!witness) return false;
  const std::string content = files.content();
  if (!witness(folder)) return false;
  note_good(folder, content, stamps);
  return true;
} catch (const std::system_error& error) {
  Listing::throw_unless_damage(error);
  return false;
} catch (const std::bad_alloc&) {
  throw;
} catch (const std::exception&) {
  return false;
}

/// Removes the entry even if it is in use. Other users find that out from require_unchanged().
void discard_damaged(const fs::path& folder) {
  if (is_sealed(folder)) log_warning("{} is damaged, and will be made again", folder.string());
  const TempFolder bin(folder.parent_path());
  std::error_code gone;
  fs::rename(folder, bin / "damaged", gone);
}

}  // namespace

bool is_sealed(const fs::path& folder) {
  return fs::exists(folder / checksum_name);
}

void CacheEntry::seal(const fs::path& draft) {
  const Listing files(draft);
  write_file(draft / checksum_name, files.content() + " " + files.stamps() + "\n");
}

std::shared_ptr<const CacheEntry> CacheEntry::open(const fs::path& folder, Check check,
                                                   const Witness& witness) {
  auto lock = FileLock::try_take(folder, FileLock::Mode::shared);
  if (!lock) return nullptr;
  const Listing files(folder);
  std::string stamps = files.stamps();
  if (is_whole(folder, files, stamps, check, witness)) {
    return std::make_shared<const CacheEntry>(
        CacheEntry(folder, std::move(*lock), std::move(stamps)));
  }
  // Another process may have put a good one there meanwhile.
  if (fs::exists(folder) && Listing(folder).stamps() == stamps) discard_damaged(folder);
  return nullptr;
}

void CacheEntry::require_unchanged() const {
  if (Listing(folder_).stamps() == stamps_) return;
  throw JudgeError("{} changed while it was in use; try again", folder_.string());
}

}  // namespace grader
