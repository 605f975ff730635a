#include "packages/folder_check.hpp"

#include <iterator>

#include "base/files.hpp"
#include "base/unicode.hpp"

namespace grader {
namespace {

void check_entries(const fs::path& root, const fs::path& folder, Allowance& allowance) {
  if (std::distance(folder.begin(), folder.end()) > deepest_folder) {
    throw InputError("{} lies more than {} folders deep; does a link lead in a circle?",
                     preview(folder.string(), 80), deepest_folder);
  }
  std::error_code error;
  const fs::directory_iterator entries(root / folder, error);
  if (error) throw InputError("cannot read {}: {}", (root / folder).string(), error.message());
  for (const fs::directory_entry& entry : entries) {
    const fs::path place = folder / entry.path().filename();
    if (place.filename().string().starts_with('.') && !entry.is_symlink()) continue;
    allowance.take_file();
    if (entry.is_symlink()) check_link(root, place);
    if (entry.is_directory()) {
      check_entries(root, place, allowance);
    } else if (entry.is_regular_file()) {
      allowance.take_bytes(static_cast<Bytes>(entry.file_size()));
    } else {
      throw InputError("{} is neither a file nor a folder", harmless_line(place.string()));
    }
  }
}

}  // namespace

void check_link(const fs::path& root, const fs::path& place) {
  std::error_code error;
  const fs::path target = fs::canonical(root / place, error);

  // One message for both, so that it does not tell which files exist outside.
  if (error || !is_within(target, root)) {
    throw InputError("the link {} does not point to a file inside; put the file itself there",
                     harmless_line(place.string()));
  }
}

void check_folder(const fs::path& folder, const ArchiveLimits& limits) {
  Allowance allowance(limits);
  check_entries(fs::canonical(folder), {}, allowance);
}

}  // namespace grader
