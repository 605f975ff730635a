#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "model/language.hpp"
#include "model/program.hpp"
#include "model/report.hpp"

namespace grader {

/// A line of the author's own source.
struct SourceLine {
  std::size_t file = 0;  ///< An index into OwnSource::files().
  int number = 0;
  auto operator<=>(const SourceLine&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// The files that a solution's author wrote, apart from libraries and the problem's driver.
class OwnSource {
 public:
  struct File {
    std::string name;        ///< The name that its author gave it.
    std::string build_name;  ///< The name under which it is compiled.
    std::string text;
  };

  /// `built` is `submitted` with the problem's driver.
  OwnSource(const Program& submitted, const Program& built, const Language& language);

  const std::vector<File>& files() const { return files_; }

  /// The line that a toolchain means by this path and number, if it is the author's.
  std::optional<SourceLine> find(const std::string& path, const std::string& number) const;

  Cause cause(std::string kind, const std::string& message,
              const std::optional<SourceLine>& line) const;

 private:
  std::vector<File> files_;
};

}  // namespace grader
