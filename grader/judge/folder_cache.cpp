#include "judge/folder_cache.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace grader {

Bytes size_of_entry(const fs::path& entry) {
  Bytes size = 0;
  std::error_code gone;
  for (fs::recursive_directory_iterator file(entry, gone), end; file != end; file.increment(gone)) {
    const auto bytes = file->is_regular_file(gone) ? file->file_size(gone) : 0;
    if (!gone) size += std::max(static_cast<Bytes>(bytes), 4 * kib);
  }
  return size;
}

void mark_used(const fs::path& entry) {
  std::error_code ignored;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
}

Bytes trim_cache(const Workspace& workspace, const fs::path& cache, Bytes size) {
  std::vector<std::tuple<fs::file_time_type, fs::path, Bytes>> entries;
  Bytes total = 0;
  for (const auto& folder : fs::directory_iterator(cache)) {
    std::error_code gone;
    total += std::get<Bytes>(
        entries.emplace_back(folder.last_write_time(gone), folder, size_of_entry(folder)));
  }
  std::ranges::sort(entries);
  for (const auto& [used, path, taken] : entries) {
    if (total <= size) break;
    if (workspace.discard_unless_in_use(path)) total -= taken;
  }
  return total;
}

}  // namespace grader
