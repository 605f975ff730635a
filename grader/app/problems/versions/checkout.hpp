#pragma once

#include <map>
#include <optional>
#include <string>

#include "app/problems/versions/file_store.hpp"
#include "base/temp_folder.hpp"
#include "judge/judge.hpp"
#include "model/problem.hpp"

namespace grader::app {

/// The parts of a problem as text that a person can edit, by these keys:
///
///   title, statement, time_limit, memory_limit, comparison, ignore_prompts
///   input:TEST, output:TEST, sample:TEST, points:TEST, place:TEST, group:TEST, score:GROUP
///   file:PATH
///
/// In an edit, remove:TEST and delete:PATH take those away.
using ProblemValues = std::map<std::string, std::string>;

/// "input:7" gives "input" and "7".
std::pair<std::string, std::string> split_key(const std::string& key);

/// A version's files in a scratch folder, to be read or made into the next version.
class Checkout {
 public:
  /// A longer test or file is not shown as text.
  static constexpr Bytes longest_text = 32 * kib;

  Checkout(Judge& judge, const std::string& id, const FileList& files);

  const Config& config() const { return config_; }
  const fs::path& folder() const { return folder_; }
  /// Whether it began with no files.
  bool is_new() const { return is_new_; }
  /// Returns a path for a scratch file beside the folder.
  fs::path scratch(const std::string& name) const;

  /// Null if it has a mistake.
  const Problem* problem() const { return problem_ ? &*problem_ : nullptr; }
  const std::string& mistake() const { return mistake_; }
  /// Its stored tests, in order.
  const TestSet& tests() const { return tests_; }
  const Test* test_named(const std::string& name) const;
  /// Reads the problem again, after a change to its files.
  void reload();

  /// Nothing if there is no such part, or it is too long or not text.
  std::optional<std::string> value(const std::string& key) const;

  /// Throws InputError unless `path` can be that of a file in the folder.
  fs::path place_of(const std::string& path) const;
  /// The folder's files are links to stored ones, so they are replaced and never written in place.
  static void put(const fs::path& file, std::string_view bytes);

  FileList files() const { return list_files(folder_, linked_); }

 private:
  const Config& config_;
  TempFolder scratch_;
  fs::path folder_;
  LinkedFiles linked_;
  bool is_new_;
  std::optional<Problem> problem_;
  std::string mistake_;
  TestSet tests_;
  std::map<std::string, std::size_t> places_;  ///< In `tests_`, by name.
};

}  // namespace grader::app
