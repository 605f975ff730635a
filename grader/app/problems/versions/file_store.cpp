#include "app/problems/versions/file_store.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fcntl.h>
#include <sys/stat.h>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "judge/workspace.hpp"
#include "packages/package_folder.hpp"

namespace grader::app {
namespace {

ino_t inode_of(const fs::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) throw_errno("cannot read {}", file.string());
  return status.st_ino;
}

StoredFile stored_form_of(const fs::path& path) {
  const Fd file = Fd::open(path, O_RDONLY);
  return {Digest().add(file).hex(), file.size()};
}

/// A line of DIGEST SIZE PATH for each file.
std::string manifest_text(const FileList& files) {
  std::string text;
  for (const auto& [path, file] : files)
    text += fmt::format("{} {} {}\n", file.digest, file.size, url_encoded(path));
  return text;
}

/// Even an empty file costs a block.
Bytes in_blocks(Bytes size) {
  return (size / (4 * kib) + 1) * 4 * kib;
}

[[noreturn]] void refuse_damaged(const std::string& what, const fs::path& stored) {
  throw ProblemError("{} is damaged or missing; take {} from a backup", what, stored.string());
}

}  // namespace

fs::path stored_path(const Config& config, const StoredFile& file) {
  return config.versions() / file.digest;
}

FileList list_files(const fs::path& folder, const LinkedFiles& linked) {
  FileList files;
  for (const fs::path& name : PackageFolder(folder).files_in("")) {
    const auto known = linked.find(inode_of(folder / name));
    files[name] = known != linked.end() ? known->second : stored_form_of(folder / name);
  }
  return files;
}

std::string manifest_digest(const FileList& files) {
  return Digest().add(manifest_text(files)).hex();
}

FileList read_manifest(const Config& config, const std::string& digest) {
  const fs::path path = config.versions() / digest;
  const std::string text = fs::exists(path) ? read_file(path) : "";
  if (Digest().add(text).hex() != digest) refuse_damaged("a version's list of files", path);
  FileList files;
  for (const std::string_view line : split(text, '\n')) {
    const std::vector<std::string> words = words_of(line);
    if (words.size() == 3)
      files[url_decoded(words[2])] = {words[0], whole_number(words[1]).value_or(0)};
  }
  return files;
}

Bytes room_of(const FileList& files) {
  Bytes room = 0;
  for (const auto& [path, file] : files) room += in_blocks(file.size);
  return room;
}

Bytes room_to_store(const Config& config, const FileList& files) {
  Bytes room = in_blocks(std::ssize(manifest_text(files)));
  std::set<std::string_view> seen;
  for (const auto& [path, file] : files) {
    if (seen.insert(file.digest).second && !fs::exists(stored_path(config, file)))
      room += in_blocks(file.size);
  }
  return room;
}

void store_files(const Config& config, const Workspace& workspace, const fs::path& folder,
                 const FileList& files) {
  const TempFolder fresh = workspace.new_folder();
  for (const auto& [path, file] : files) {
    if (fs::exists(stored_path(config, file)) || fs::exists(fresh / file.digest)) continue;
    write_file(fresh / file.digest, Fd::open(folder / path, O_RDONLY));
    if (stored_form_of(fresh / file.digest) != file)
      throw InputError("{} changed while it was being read; try again", harmless_line(path));
  }
  write_file(fresh / manifest_digest(files), manifest_text(files));
  sync_tree(fresh.path());
  if (fs::create_directories(config.versions())) Fd::open(config.data, O_RDONLY).sync();
  for (const fs::path& name : files_under(fresh.path())) {
    // A link, unlike a rename, never replaces a file that a checkout knows by its inode.
    std::error_code error;
    fs::create_hard_link(fresh / name, config.versions() / name, error);
    if (!fs::exists(config.versions() / name)) fs::rename(fresh / name, config.versions() / name);
  }
  Fd::open(config.versions(), O_RDONLY).sync();
}

void copy_stored_files(const Config& config, const FileList& files, const fs::path& folder) {
  fs::create_directories(folder);
  for (const auto& [path, file] : files) {
    const fs::path stored = stored_path(config, file);
    if (!fs::exists(stored) || stored_form_of(stored) != file)
      refuse_damaged("the stored copy of " + harmless_line(path), stored);
    fs::create_directories((folder / path).parent_path());
    write_file(folder / path, Fd::open(stored, O_RDONLY));
  }
}

LinkedFiles link_stored_files(const Config& config, const FileList& files, const fs::path& folder) {
  fs::create_directories(folder);
  LinkedFiles linked;
  for (const auto& [path, file] : files) {
    const fs::path stored = stored_path(config, file);
    if (!fs::exists(stored)) refuse_damaged("the stored copy of " + harmless_line(path), stored);
    fs::create_directories((folder / path).parent_path());
    std::error_code no_link;
    if (!path.ends_with(".yaml")) fs::create_hard_link(stored, folder / path, no_link);
    if (path.ends_with(".yaml") || no_link) {
      write_file(folder / path, Fd::open(stored, O_RDONLY));
    } else {
      linked[inode_of(stored)] = file;
    }
  }
  return linked;
}

std::string_view FileChange::verb() const {
  constexpr std::array<std::string_view, 4> verbs{"added", "changed", "removed", "moved"};
  return verbs.at(static_cast<std::size_t>(kind));
}

std::vector<FileChange> file_changes(const FileList& before, const FileList& after) {
  using Kind = FileChange::Kind;
  std::multimap<std::string_view, std::string_view> gone;
  for (const auto& [path, file] : before) {
    if (!after.contains(path)) gone.emplace(file.digest, path);
  }
  std::vector<FileChange> changes;
  for (const auto& [path, file] : after) {
    if (const auto old = before.find(path); old != before.end()) {
      if (old->second != file) changes.push_back({Kind::changed, path});
    } else {
      changes.push_back({gone.extract(file.digest) ? Kind::moved : Kind::added, path});
    }
  }
  for (const auto& [digest, path] : gone) changes.push_back({Kind::removed, std::string(path)});
  std::ranges::stable_partition(changes, [](const auto& one) { return one.kind != Kind::moved; });
  return changes;
}

std::string changes_in_words(const std::vector<FileChange>& changes) {
  std::vector<std::string> parts;
  parts.reserve(changes.size());
  for (const FileChange& change : changes)
    parts.push_back(fmt::format("{} {}", change.verb(), change.path));
  return parts.empty() ? "no file changed" : first_few(std::move(parts));
}

std::string first_few(std::vector<std::string> parts) {
  constexpr std::size_t shown = 6;
  const std::size_t count = parts.size();
  parts.resize(std::min(count, shown));
  return harmless_line(join(parts, ", ")) +
         (count > shown ? fmt::format(" and {} more", count - shown) : "");
}

}  // namespace grader::app
