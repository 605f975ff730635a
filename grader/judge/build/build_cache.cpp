#include "judge/build/build_cache.hpp"

#include <charconv>
#include <chrono>
#include <thread>

#include <fcntl.h>

#include "base/error.hpp"
#include "base/file_lock.hpp"
#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "judge/checksum.hpp"
#include "judge/folder_cache.hpp"

namespace grader {

std::optional<BuildCache::Entry> BuildCache::find(const std::string& key) const {
  const fs::path entry = config_.data / "builds" / key;
  auto in_use = CacheEntry::open(entry);
  if (!in_use) return std::nullopt;
  const std::string note = read_file(entry / "note");
  const std::size_t main_end = note.find('\n');
  mark_used(entry);
  return Entry{
      {.succeeded = true, .log = note.substr(main_end + 1), .main = note.substr(0, main_end)},
      files_in(entry),
      std::move(in_use)};
}

BuildCache::Entry BuildCache::add(const std::string& key, TempFolder draft,
                                  const Compilation& compilation) const {
  write_file(draft / "note", compilation.main + "\n" + compilation.log);
  CacheEntry::seal(draft.path());
  // A large entry is trusted by its stamps, which a power cut could leave on torn files.
  sync_tree(draft.path());
  const fs::path entry = config_.data / "builds" / key;
  fs::create_directories(entry.parent_path());
  make_room_for(size_of_entry(draft.path()));
  const FileLock kept = FileLock::take(draft.path(), FileLock::Mode::shared);
  // Another process may have been first, or be removing an earlier build of the same.
  for (int tries = 0; tries < 1000; ++tries) {
    const bool published = draft.publish_as(entry);
    if (std::optional<Entry> found = find(key)) return std::move(*found);
    if (published) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  throw JudgeError("cannot keep a build as {}; check the disk", entry.string());
}

void BuildCache::make_room_for(Bytes size) const {
  // A running total saves measuring the whole cache for each build. If it is lost, it is measured.
  const fs::path total_file = config_.data / "builds.size";
  const FileLock lock = FileLock::take(total_file);
  const std::string noted = read_checked(total_file).value_or("");
  Bytes total = config_.build_cache_size;
  std::from_chars(noted.data(), noted.data() + noted.size(), total);
  if (total > config_.build_cache_size - size) {
    total =
        trim_cache(workspace_, config_.data / "builds", config_.build_cache_size / 10 * 9 - size);
  }
  // The text always has one length, so the file need not be truncated, which makes some file
  // systems flush it.
  const std::string text = with_checksum(fmt::format("{:<20}", total + size));
  Fd::open(total_file, noted.empty() ? O_WRONLY | O_CREAT | O_TRUNC : O_WRONLY).write(text);
}

}  // namespace grader
