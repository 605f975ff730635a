#pragma once

#include <string>
#include <vector>

#include "model/language.hpp"
#include "model/program.hpp"

namespace grader {

/// A program as it is put before its compiler.
struct Layout {
  std::vector<SourceFile> files;  ///< As UTF-8, under names that are safe as paths and arguments.
  std::vector<std::string> sources;       ///< The files to compile, the main one first.
  bool main_is_given = false;             ///< By Program::main, so no other may take its place.
  std::string main_class;                 ///< Program::main, where that is a class and not a file.
  std::vector<std::string> header_flags;  ///< Let any source include any of its headers.
  std::vector<SourceFile> forwarding_headers;  ///< Written beside `files`, if those flags ask.
};

/// Names the files for the compiler. A lone file gets a standard name. Several keep their own, so
/// that they find each other.
Layout layout_of(const Program& program, const Language& language);

/// The files under names that are safe as paths, a lone one's too. Sources become UTF-8.
std::vector<SourceFile> safely_named(std::vector<SourceFile> files, const Language& language);

/// The extension that a lone file is compiled under.
std::string extension_in_build(const SourceFile& file, const Language& language);

}  // namespace grader
