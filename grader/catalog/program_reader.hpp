#pragma once

#include <map>
#include <string>
#include <vector>

#include "catalog/config.hpp"
#include "catalog/yaml.hpp"
#include "model/program.hpp"

namespace grader {

/// Adds `more` to `total`, and throws TooLarge past what one problem may keep in memory. A small
/// problem.yaml can name one large file again and again.
void count_sources(Bytes& total, Bytes more, const fs::path& file);

/// Reads the programs that a problem.yaml names, and notes which files they came from.
class ProgramReader {
 public:
  ProgramReader(const Config& config, std::map<fs::path, std::string>& stamps)
      : config_(config), stamps_(stamps) {}

  /// A file, a folder, or a list of files that are put side by side.
  Program read(const Yaml& value, const fs::path& base);
  /// Like read(), but a folder may have `build` and `run` scripts.
  Program read_tool(const Yaml& value, const fs::path& base);

  /// The files under each subfolder of `folder`, which need not make a program.
  FilesByLanguage read_by_language(const fs::path& folder);

  /// The files under `folder`, less what editors and builds leave behind.
  std::vector<SourceFile> read_files(const fs::path& folder);

  /// Reads one file, and counts its size towards the limit of count_sources().
  std::string read_file(const fs::path& file, Bytes limit);

  /// Records the stamp of a file, or of a folder and all in it, so that a change is noticed.
  void watch(const fs::path& path);

 private:
  std::vector<SourceFile> files_in(const fs::path& folder);

  const Config& config_;
  std::map<fs::path, std::string>& stamps_;
  Bytes read_ = 0;
};

}  // namespace grader
