#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"

namespace grader {

/// Flags that choose a faster linker, for use if `program` is installed.
struct Linker {
  fs::path program;
  std::vector<std::string> flags;
};

/// A file with exactly this extension counts as having another if its text holds any of the signs.
struct AmbiguousExtension {
  std::string extension;
  std::string means;
  std::vector<std::string> signs;
};

/// The rules that tell a program's main file, headers, tests and leftovers apart.
struct SourceRules {
  std::vector<std::string> headers;       ///< Extensions of files that only serve sources.
  std::vector<std::string> main{"main"};  ///< Names of the main file, without the extension.
  std::vector<std::string> not_main;
  std::vector<std::string> imports;   ///< Words that mark a line as naming other files.
  std::vector<std::string> includes;  ///< Directives that paste in the quoted file after them.
  /// With Entry::java_class, keywords of the public types that their file must be named after.
  std::vector<std::string> public_types;
  std::vector<std::string> leftovers;  ///< Folders that tools leave beside the sources.
  std::vector<AmbiguousExtension> ambiguous;
  bool ignores_case = false;  ///< In `imports` and the names that follow them.
  /// Patterns, each of which may be empty: what is no code; a source that can be started; one that
  /// uses a test framework; and one that works only as a part of a package.
  std::string comments;
  std::string starts;
  std::string tests;
  std::string package;
  std::vector<std::string> header_flags;  ///< Make the compiler look for headers in `{headers}`.
};

/// Patterns that tell from a failed compiler's output what was at fault. Each may be empty.
struct CompileErrors {
  std::string source;
  std::string host;
  std::string memory;
  std::string files;
};

/// The headers of C++ that mean the same in any order, and when included twice.
struct StandardHeaders {
  static constexpr std::size_t most_slow = 63;

  std::vector<std::string> slow;  ///< Worth precompiling.
  std::vector<std::string> other;
  std::vector<std::vector<std::string>> common;  ///< Sets of slow ones that many sources include.

  bool contains(const std::string& header) const;
};

/// Files that a compiler makes once, of its own toolchain, and then reads in every build.
struct CompilerCache {
  std::vector<std::string> make;         ///< Empty if the language has none.
  std::string sample;                    ///< A source for `make` to compile.
  std::vector<std::string> flags;        ///< What {compiler_cache} stands for once it is made.
  std::vector<std::string> environment;  ///< More variables for `make`, and with the flags.
  std::vector<fs::path> unless;          ///< A toolchain that has one of these needs no cache.
  bool required = false;                 ///< Without it, a build could pass the time limit.
};

/// A file under languages/, with config.yaml laid over it. docs/extending.md describes the keys.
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
  Duration startup{};     ///< About what an ordinary program takes to start and read a line.
  std::string exception;  ///< A Pattern that finds an uncaught exception on standard error.
  Entry entry = Entry::file;
  std::string main_class;       ///< The class to prefer if several could be started.
  std::vector<Linker> linkers;  ///< The best first.
  std::string precompiled_header;
  StandardHeaders standard_headers;
  std::string self_test;  ///< A program that reads a number and prints the next.
  SourceRules sources;
  CompileErrors compile_errors;
  std::vector<fs::path> diagnosis;  ///< Files of rules, which only a diagnosis reads.
  std::vector<fs::path> needs;  ///< It is installed only if one of these exists. May hold a `*`.
  CompilerCache compiler_cache;
  std::string profile;  ///< Empty for the default one, in which solutions are graded.
  /// This language as each of its named profiles builds and runs it. Few commands need them, so
  /// they are read at the first call. Empty in a profile itself.
  std::function<const std::vector<Language>&()> profiles;

  /// Whether the file's extension, in any case, is one of this language's.
  bool takes(const fs::path& file) const;
  bool is_header(const fs::path& file) const;

  /// Returns null if there is no such profile. "" names the default one.
  const Language* find_profile(std::string_view wanted) const;
  /// Like find_profile(), but throws InputError if there is none.
  const Language& in_profile(std::string_view wanted) const;
  /// "cpp", or in a named profile "cpp:debug".
  std::string id_with_profile() const;
};

/// The language of a solution to an output-only problem, whose files are neither built nor run.
const Language& output_language();

/// The language of a scripted_program(). No solution can be in it.
const Language& script_language();

}  // namespace grader
