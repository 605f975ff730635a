#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "model/fields.hpp"

namespace grader {

struct SourceFile {
  std::string name;   ///< Relative, as its author named it: not safe to use as a path.
  std::string bytes;  ///< As received, in whatever encoding.
  bool operator==(const SourceFile&) const = default;
};
GRADER_FIELDS(SourceFile, name, bytes);

/// A solution, generator, validator or checker.
struct Program {
  std::string name;      ///< The name of its file, or of its folder if it has several.
  std::string language;  ///< A Language::id.
  std::vector<SourceFile> files;
  std::string main;  ///< The file that it starts with. If empty, the language's rules find it.
  bool operator==(const Program&) const = default;
};
GRADER_FIELDS(Program, name, language, files, main);

/// Files by the id of their language, or under "default" for any other language.
using FilesByLanguage = std::map<std::string, std::vector<SourceFile>>;

/// A checker that its own `build` and `run` scripts make and start.
Program scripted_program(std::string name, std::vector<SourceFile> files);

/// Writes the files under `folder`, with the folders that their names need. Make the names safe
/// first.
void write_sources(const std::vector<SourceFile>& files, const std::filesystem::path& folder);

}  // namespace grader
