#pragma once

// DATA/versions holds each file of any version once, named by its digest, and never changes one.

#include <map>
#include <string>
#include <vector>

#include <sys/types.h>

#include "base/fd.hpp"
#include "catalog/config.hpp"

namespace grader {
class Workspace;
}

namespace grader::app {

struct StoredFile {
  std::string digest;
  Bytes size = 0;
  bool operator==(const StoredFile&) const = default;
};

/// A version's files, by their paths in the problem's folder.
using FileList = std::map<std::string, StoredFile>;

/// Links to stored files, by inode. These need not be read to be listed.
using LinkedFiles = std::map<ino_t, StoredFile>;

fs::path stored_path(const Config& config, const StoredFile& file);

/// Leaves out hidden files, as an import does.
FileList list_files(const fs::path& folder, const LinkedFiles& linked = {});

std::string manifest_digest(const FileList& files);
FileList read_manifest(const Config& config, const std::string& digest);

/// What the files take on a disk, and what they and their manifest would add to the store.
Bytes room_of(const FileList& files);
Bytes room_to_store(const Config& config, const FileList& files);

/// Stores the manifest, and copies from `folder` the files that are new. They are synced.
void store_files(const Config& config, const Workspace& workspace, const fs::path& folder,
                 const FileList& files);

/// Throws ProblemError if a stored file is damaged.
void copy_stored_files(const Config& config, const FileList& files, const fs::path& folder);

/// Fills the folder with links, which is much quicker than copying. Only its YAML files may be
/// written in place.
LinkedFiles link_stored_files(const Config& config, const FileList& files, const fs::path& folder);

struct FileChange {
  enum class Kind { added, changed, removed, moved };

  Kind kind = Kind::changed;
  std::string path;

  std::string_view verb() const;
};

std::vector<FileChange> file_changes(const FileList& before, const FileList& after);

/// "changed problem.yaml, added tests/1.in and 7 more"
std::string changes_in_words(const std::vector<FileChange>& changes);

/// Joins the first few, and counts the rest.
std::string first_few(std::vector<std::string> parts);

}  // namespace grader::app
