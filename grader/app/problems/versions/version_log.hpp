#pragma once

// A problem's folder holds the version that is in use. Each save adds a version after the latest,
// which takes the folder's place once it has passed its checks.

#include <optional>
#include <string>

#include "app/problems/versions/file_store.hpp"
#include "base/file_lock.hpp"
#include "judge/judge.hpp"
#include "store/full/problem_versions.hpp"

namespace grader::app {

/// The versions of one problem, with no check of who asks. While it lives, nobody else adds one.
class VersionLog {
 public:
  enum class Purpose { add, install };

  /// If the folder differs from the version in use, as after an upgrade or an edit on disk, it
  /// first becomes a version.
  VersionLog(Judge& judge, Database& database, std::string problem, Purpose purpose = Purpose::add);

  std::optional<ProblemVersion> latest() const;
  std::optional<ProblemVersion> in_use() const;
  /// Throws NotFound.
  ProblemVersion numbered(int number) const;

  /// Adds a version with the files of `folder`, and the author, summary, source and owner of
  /// `version`. If the latest version is the same, it returns that instead. Throws TooLarge if the
  /// author has too little room.
  ProblemVersion add(ProblemVersion version, const fs::path& folder, const FileList& files) const;

  /// Marks it as passed and, unless a later one is in use, makes `draft` the problem's folder.
  /// `draft` must be synced. Needs Purpose::install.
  void install(ProblemVersion& version, const fs::path& draft) const;

 private:
  std::optional<ProblemVersion> first_of(const VersionFilter& filter) const;
  void note_folder() const;

  Judge& judge_;
  Database& database_;
  std::string problem_;
  fs::path folder_;
  std::optional<FileLock> against_backups_;
  std::optional<FileLock> lock_;
};

/// "in use", "passed", "checking", "failed" or "superseded".
std::string state_in_words(const ProblemVersion& version, int number_in_use);

}  // namespace grader::app
