#include "packages/archive.hpp"

#include <algorithm>
#include <clocale>
#include <memory>
#include <vector>

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "packages/zip_names.hpp"

namespace grader {
namespace {

constexpr std::size_t zip_block_size = 64 * kib;
constexpr int deepest_folder = 32;

/// libarchive converts names to the thread's locale, and drops those that "C" cannot spell.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = ::uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  ~Utf8Locale() { ::uselocale(before_); }

 private:
  locale_t before_;
};

class Allowance {
 public:
  explicit Allowance(const ArchiveLimits& limits) : limits_(limits) {}

  void take_file() {
    if (++files_ > limits_.files) {
      throw TooLarge(
          "it holds more than {} files and folders (limits.archive.files in config.yaml)",
          limits_.files);
    }
  }

  void take_bytes(Bytes count) {
    if (count < 0 || count > limits_.size - size_) {
      throw TooLarge("it holds more than {} (limits.archive.size in config.yaml)",
                     format_bytes(limits_.size));
    }
    size_ += count;
  }

 private:
  ArchiveLimits limits_;
  int files_ = 0;
  Bytes size_ = 0;
};

std::string archive_error(archive* handle) {
  const char* message = archive_error_string(handle);
  return message != nullptr ? harmless_line(trimmed(message)) : "it is damaged";
}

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

  void copy_to(const Fd& file, const fs::path& name, Allowance& allowance) {
    while (const la_ssize_t count =
               archive_read_data(handle_.get(), block_.data(), block_.size())) {
      if (count < 0) {
        throw InputError("cannot unpack {}: {}", harmless_line(name.string()),
                         archive_error(handle_.get()));
      }
      allowance.take_bytes(count);
      file.write({block_.data(), static_cast<std::size_t>(count)});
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
std::vector<fs::path> list_places(const fs::path& zip, const ArchiveLimits& limits) {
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
  for (const std::string& name : decode_zip_names(std::move(names))) {
    places.push_back(place_of(name));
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

void make_folders(const fs::path& root, const fs::path& place, Allowance& allowance) {
  fs::path folder = root;
  for (const fs::path& part : place) {
    if (fs::create_directory(folder /= part)) allowance.take_file();
  }
}

void check_link(const fs::path& root, const fs::path& place) {
  std::error_code error;
  const fs::path target = fs::canonical(root / place, error);

  // One message for both, so that it does not tell which files exist outside.
  if (error || !is_within(target, root)) {
    throw InputError("the link {} does not point to a file inside; put the file itself there",
                     harmless_line(place.string()));
  }
}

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

void add_to_zip(archive* zip, const fs::path& folder, const fs::path& name) {
  const Fd file = Fd::open(folder / name, O_RDONLY);
  const bool runs =
      (fs::status(folder / name).permissions() & fs::perms::owner_exec) != fs::perms{};
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_set_pathname(entry.get(), name.c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | (runs ? 0755 : 0644));
  archive_entry_set_size(entry.get(), file.size());
  bool written = archive_write_header(zip, entry.get()) >= ARCHIVE_WARN;
  while (written) {
    const std::string block = file.read(zip_block_size);
    if (block.empty()) return;
    written = archive_write_data(zip, block.data(), block.size()) == std::ssize(block);
  }
  throw JudgeError("cannot add {} to the zip: {}", name.string(), archive_error(zip));
}

}  // namespace

bool is_zip(const fs::path& file) {
  if (!fs::is_regular_file(file)) return false;
  const std::string start = open_user_file(file).read(4);
  return start == "PK\3\4" || start == "PK\5\6";
}

bool unpack_zip(const fs::path& zip, const fs::path& into, const ArchiveLimits& limits) {
  const Utf8Locale locale;
  const fs::path root = fs::canonical(into);
  ZipReader reader(zip);
  Allowance allowance(limits);
  std::vector<std::pair<fs::path, std::string>> links;
  bool from_mac = false;
  for (const fs::path& place : list_places(zip, limits)) {
    archive_entry* const entry = reader.next();
    if (entry == nullptr) throw InputError("the zip changed while it was read");
    const bool mac_extra = std::ranges::count(place, "__MACOSX") > 0;
    from_mac = from_mac || mac_extra;
    if (place.empty() || mac_extra) continue;
    create_entry(place, [&] {
      const bool is_folder = archive_entry_filetype(entry) == AE_IFDIR;
      make_folders(root, is_folder ? place : place.parent_path(), allowance);
      if (is_folder) return;
      allowance.take_file();
      if (const char* target = archive_entry_symlink(entry)) {
        links.emplace_back(place, *target != '\0' ? target : "/");
      } else {
        reader.copy_to(Fd::open(root / place, O_WRONLY | O_CREAT | O_EXCL), place, allowance);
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

void check_folder(const fs::path& folder, const ArchiveLimits& limits) {
  Allowance allowance(limits);
  check_entries(fs::canonical(folder), {}, allowance);
}

void write_zip(const fs::path& folder, const fs::path& zip) {
  const Utf8Locale locale;
  const fs::path draft = zip.string() + "." + random_hex(4) + ".part";
  const Fd file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644));
  if (!file) {
    throw InputError("cannot write {}: {}", zip.string(), std::generic_category().message(errno));
  }
  try {
    const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(),
                                                             archive_write_free);
    const auto require = [&](int status) {
      if (status == ARCHIVE_OK) return;
      throw JudgeError("cannot write {}: {}", zip.string(), archive_error(writer.get()));
    };
    require(archive_write_set_format_zip(writer.get()));
    require(archive_write_open_fd(writer.get(), file.get()));
    for (const fs::path& name : files_under(folder)) add_to_zip(writer.get(), folder, name);
    require(archive_write_close(writer.get()));
    file.sync();
    fs::rename(draft, zip);
  } catch (...) {
    remove_tree(draft);
    throw;
  }
}

}  // namespace grader
