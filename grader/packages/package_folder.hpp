#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "catalog/test_pairs.hpp"
#include "catalog/yaml.hpp"
#include "model/program.hpp"

namespace grader {

/// Reads the small files of a package. Paths are relative to it, and so are those in messages.
class PackageFolder {
 public:
  explicit PackageFolder(fs::path root) : root_(std::move(root)) {}

  const fs::path& root() const { return root_; }
  bool has_file(const fs::path& path) const;
  bool has_folder(const fs::path& path) const;
  /// Whether a path that the package itself names leads to a file inside it.
  bool holds(const fs::path& path) const;
  /// Returns a path that the package itself names. Throws InputError unless the package holds() it.
  fs::path named_file(const std::string& path) const;

  /// Returns the folder's entries, sorted and without hidden ones. A missing folder has none.
  std::vector<fs::path> entries(const fs::path& folder) const;

  /// Returns the files at any depth under `folder` that the package holds().
  std::vector<fs::path> files_in(const fs::path& folder) const;

  std::string bytes(const fs::path& path, Bytes limit) const;
  /// Reads a file as UTF-8 with LF, however an editor saved it.
  std::string text(const fs::path& path) const;
  /// Reads a YAML file. The value is null if the file is missing.
  Yaml yaml(const fs::path& path) const;

  /// A file, or the files under a folder, less any compiled leftovers. Its language is left empty.
  Program program(const fs::path& path) const;

  /// The files of each subfolder, by its name.
  FilesByLanguage by_language(const fs::path& folder) const;

  /// From now on, `{{NAME}}` in programs and YAML files, and `\constant{NAME}` in LaTeX, becomes
  /// its value.
  void set_constants(std::map<std::string, std::string> constants);
  std::string with_constants(std::string text) const;
  std::string latex(const fs::path& path) const;

 private:
  void add_sources(const fs::path& path, const fs::path& name, Program& program) const;

  fs::path root_;
  std::map<std::string, std::string> constants_;
  mutable Bytes read_ = 0;  ///< All that is read here stays in memory, so the sum has a limit.
};

/// A finite decimal number. Throws InputError that starts with `what` if `text` is anything else.
double parse_decimal(std::string_view text, std::string_view what);

}  // namespace grader
