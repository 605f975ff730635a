#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"

namespace grader {

/// One entry under `languages` in config.yaml. docs/languages.md lists the {placeholders}.
struct Language {
  std::string id;
  std::string name;
  std::vector<std::string> extensions;  ///< With the dot. The first language to list one gets it.
  std::string package;                  ///< The Debian package that provides the toolchain.
  std::vector<std::string> version;     ///< A command that prints the toolchain's version.
  std::vector<std::string> compile;     ///< For an interpreter, a syntax check.
  std::vector<std::string> run;
  std::vector<std::string> environment;  ///< NAME=VALUE; programs see no other variables.
  std::vector<fs::path> readable;        ///< What the toolchain needs outside /usr.
  /// Text on standard error that shows that a crash came from lack of memory.
  std::vector<std::string> out_of_memory;
  double time_multiplier = 1;
};

}  // namespace grader
