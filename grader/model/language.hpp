#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"

namespace grader {

/// Flags that choose a faster linker, for use if `program` is installed.
struct Linker {
  fs::path program;
  std::vector<std::string> flags;
};

/// One entry under `languages` in config.yaml. docs/languages.md lists the {placeholders}.
struct Language {
  /// What {main} stands for when the program runs.
  enum class Entry { file, java_class };

  std::string id;
  std::string name;
  std::vector<std::string> extensions;  ///< With the dot. The first language to list one gets it.
  std::string package;                  ///< The Debian package that provides the toolchain.
  std::vector<std::string> version;     ///< A command that prints the toolchain's version.
  std::vector<std::string> compile;     ///< For an interpreter, a syntax check.
  std::vector<std::string> run;
  std::vector<std::string> environment;  ///< NAME=VALUE; programs see no other variables.
  std::vector<fs::path> readable;        ///< What the toolchain needs outside /usr. May hold a `*`.
  /// Text in an uncaught exception that shows that a crash came from lack of memory.
  std::vector<std::string> out_of_memory;
  double time_multiplier = 1;
  std::string exception;  ///< A Pattern that finds an uncaught exception on standard error.
  Entry entry = Entry::file;
  std::vector<Linker> linkers;  ///< The best first.
  std::string precompiled_header;
  std::string self_test;  ///< A program that reads a number and prints the next.

  /// Whether the file's extension, in any case, is one of this language's.
  bool takes(const fs::path& file) const;
};

}  // namespace grader
