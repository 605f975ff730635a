#include "packages/zip/reader.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include <archive_entry.h>
#include <fcntl.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "packages/folder_check.hpp"
#include "packages/zip/libarchive.hpp"

namespace grader {
namespace {

class ZipReader {
 public:
  explicit ZipReader(const fs::path& zip) : file_(open_user_file(zip)) {
    archive_read_support_format_zip_seekable(handle_.get());
    if (archive_read_open_fd(handle_.get(), file_.get(), zip_block_size) != ARCHIVE_OK) {
      throw InputError("it is not a zip, or it is cut short");
    }
  }

  /// Null after the last.
  archive_entry* next() {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(handle_.get(), &entry);
    if (status == ARCHIVE_EOF) return nullptr;
    if (status < ARCHIVE_WARN || archive_entry_pathname(entry) == nullptr) {
      throw InputError("cannot read the zip: {}", archive_error(handle_.get()));
    }
    return entry;
  }

  /// Copies up to `most` bytes of the entry, and does not unpack the rest.
  void copy_to(const Fd& file, const fs::path& name, Bytes stated_size, Bytes most,
               Allowance& allowance) {
    for (Bytes size = 0; size < most;) {
      const la_ssize_t count = archive_read_data(handle_.get(), block_.data(), block_.size());
      if (count == 0) return;
      if (count < 0 || count > stated_size - size) {
        throw InputError(
            "cannot unpack {}: {}", harmless_line(name.string()),
            count < 0 ? archive_error(handle_.get()) : "it is larger than the zip says");
      }
      allowance.take_bytes(count);
      file.write({block_.data(), static_cast<std::size_t>(std::min<Bytes>(count, most - size))});
      size += count;
    }
  }

 private:
  Fd file_;
  std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
  std::vector<char> block_ = std::vector<char>(zip_block_size);
};

/// The entry's place under the folder. Empty for the folder itself.
fs::path place_of(const std::string& name) {
  const std::string slashed = replaced(name, "\\", "/");
  const std::vector<std::string_view> parts = split(slashed, '/');
  const bool absolute = slashed.starts_with('/') || slashed.find(":/") == 1;
  if (absolute || std::ranges::count(parts, "..") > 0) {
    throw InputError("the entry {} points outside the zip", preview(name, 200));
  }
  if (std::ssize(parts) > deepest_folder) {
    throw InputError("the entry {} lies more than {} folders deep", preview(name, 200),
                     deepest_folder);
  }
  fs::path place;
  for (const std::string_view part : parts) {
    if (!part.empty() && part != ".") place /= part;
  }
  return place;
}

/// Goes by the zip's directory alone, so a refusal comes before anything is unpacked.
std::vector<fs::path> list_places(const fs::path& zip, const ArchiveLimits& limits,
                                  const std::string& name_encoding) {
  ZipReader reader(zip);
  Allowance declared(limits);
  std::vector<std::string> names;
  while (archive_entry* entry = reader.next()) {
    declared.take_file();
    declared.take_bytes(archive_entry_size(entry));
    names.emplace_back(archive_entry_pathname(entry));
    if (archive_entry_is_encrypted(entry) != 0) {
      throw InputError("the zip is encrypted; pack it again without a password");
    }
    if (names.back().size() > 1024) {
      throw InputError("the name of the entry {} is too long", preview(names.back(), 200));
    }
  }
  std::vector<fs::path> places;
  places.reserve(names.size());
  for (const std::string& name : names) {
    places.push_back(place_of(is_utf8(name) ? name : to_utf8(name, name_encoding)));
  }
  return places;
}

/// Blames the zip for the errors that its names cause.
template <typename Action>
void create_entry(const fs::path& place, Action create) {
  try {
    create();
  } catch (const std::system_error& error) {
    const std::string name = preview(place.string(), 200);
    if (error.code() == std::errc::file_exists || error.code() == std::errc::not_a_directory) {
      throw InputError("the entry {} clashes with another of the same name", name);
    }
    if (error.code() == std::errc::filename_too_long) {
      throw InputError("the name of the entry {} is too long", name);
    }
    throw;
  }
}

void make_folders(const fs::path& root, const fs::path& place, Allowance& allowance,
                  const WantedBytes& wanted) {
  fs::path folder;
  for (const fs::path& part : place) {
    if (!fs::create_directory(root / (folder /= part))) continue;
    allowance.take_file();
    if (wanted) wanted(folder, 0);
  }
}

}  // namespace

bool is_zip(const fs::path& file) {
  if (!fs::is_regular_file(file)) return false;
  const std::string start = open_user_file(file).read(4);
  return start == "PK\3\4" || start == "PK\5\6";
}

bool has_legacy_names(const fs::path& zip) try {
  const Utf8Locale locale;
  ZipReader reader(zip);
  while (archive_entry* entry = reader.next()) {
    if (!is_utf8(archive_entry_pathname(entry))) return true;
  }
  return false;
} catch (const InputError&) {
  return false;
}

std::vector<fs::path> zip_entries(const fs::path& zip) {
  const Utf8Locale locale;
  ZipReader reader(zip);
  std::vector<fs::path> names;
  while (archive_entry* entry = reader.next()) names.emplace_back(archive_entry_pathname(entry));
  return names;
}

Bytes unpacked_size(const fs::path& zip) {
  const Utf8Locale locale;
  ZipReader reader(zip);
  Bytes size = 0;
  while (archive_entry* entry = reader.next())
    size += std::clamp<Bytes>(archive_entry_size(entry), 0, unlimited - size);
  return size;
}

bool unpack_zip(const fs::path& zip, const fs::path& into, const ArchiveLimits& limits,
                const std::string& name_encoding, const WantedBytes& wanted) {
  const Utf8Locale locale;
  const fs::path root = fs::canonical(into);
  ZipReader reader(zip);
  Allowance allowance(limits);
  std::vector<std::pair<fs::path, std::string>> links;
  bool from_mac = false;
  for (const fs::path& place : list_places(zip, limits, name_encoding)) {
    archive_entry* const entry = reader.next();
    if (entry == nullptr) throw InputError("the zip changed while it was read");
    const bool mac_extra = std::ranges::count(place, "__MACOSX") > 0;
    from_mac = from_mac || mac_extra;
    if (place.empty() || mac_extra) continue;
    create_entry(place, [&] {
      const bool is_folder = archive_entry_filetype(entry) == AE_IFDIR;
      make_folders(root, is_folder ? place : place.parent_path(), allowance, wanted);
      if (is_folder) return;
      allowance.take_file();
      const Bytes size = archive_entry_size(entry);
      const Bytes most = wanted ? wanted(place, size) : unlimited;
      if (const char* target = archive_entry_symlink(entry)) {
        links.emplace_back(place, *target != '\0' ? target : "/");
      } else {
        reader.copy_to(Fd::open(root / place, O_WRONLY | O_CREAT | O_EXCL), place, size,
                       most < size ? most : unlimited, allowance);
      }
    });
  }
  // Links come last, so that nothing is written through one.
  for (const auto& link : links) {
    create_entry(link.first, [&] { fs::create_symlink(link.second, root / link.first); });
  }
  for (const auto& link : links) check_link(root, link.first);
  if (!links.empty()) check_folder(root, limits);
  return from_mac;
}

}  // namespace grader
