#pragma once

#include <string>
#include <vector>

namespace grader {

struct SourceFile {
  std::string name;   ///< Relative, as its author named it: not safe to use as a path.
  std::string bytes;  ///< As received, in whatever encoding.
  bool operator==(const SourceFile&) const = default;
};

/// A solution, generator, validator or checker.
struct Program {
  std::string name;      ///< The name of its file, or of its folder if it has several.
  std::string language;  ///< A Language::id.
  std::vector<SourceFile> files;
  bool operator==(const Program&) const = default;
};

}  // namespace grader
