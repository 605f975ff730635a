#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"
#include "model/program.hpp"

namespace grader {

/// A file under frameworks/: how one unit-test framework is recognised and run. docs/extending.md
/// describes its commands and its driver.
struct Framework {
  std::string id;
  std::string name;
  int order = 0;  ///< If several frameworks fit a folder, the lowest is chosen.
  std::vector<std::string> languages;  ///< Ids. The first is the usual one.
  std::string package;                 ///< The Debian package that provides it.
  std::vector<fs::path> needs;         ///< It is installed if one exists. May hold a `*`.
  std::string signs;                   ///< A Pattern that finds it in a test file's text.
  std::string test_files;              ///< A Pattern for the paths of files that hold tests.
  fs::path support;                    ///< The folder of its driver, which runs may read.
  std::string own_files;               ///< A Pattern for the paths of a problem's own copy of it.
  std::string skip_marks;              ///< A Pattern for what Exercism puts on tests that count.
  std::vector<std::string> build;      ///< For a compiled language: runs a step of a build.
  bool links = false;                  ///< Each source is compiled alone, and then all are linked.
  std::string stand_in;                ///< A body for a function that does not compile.
  std::string reserved;                ///< A Pattern for built files that no solution may make.
  std::vector<std::string> run;        ///< Starts the driver, in one process with the solution.
  /// Where the solution can have a sandbox of its own: the driver's command, and the solution's.
  std::vector<std::string> run_apart;
  std::vector<std::string> serve;
  std::vector<std::string> environment;  ///< Besides the language's.
  Duration startup{};                    ///< Added to the time limit of each run.
  Bytes memory = 0;                      ///< Added to the memory limit of the driver's process.
  std::vector<SourceFile> self_test;     ///< One test, which `self_test_solution` passes.
  SourceFile self_test_solution;

  bool is_compiled() const { return !build.empty(); }
};

/// Returns the frameworks that come with the grader, sorted by `order`.
const std::vector<Framework>& frameworks();

/// Throws InputError if there is none of that id.
const Framework& framework_named(const std::string& id);

/// Whether the file's name and text are those of the framework's tests.
bool holds_tests(const Framework& framework, const SourceFile& file);

/// Whether the file belongs to a copy of the framework itself.
bool is_part_of(const Framework& framework, const SourceFile& file);

/// Whether a file's or a class's name has the word "hidden", as in test_hidden.py or HiddenTest.
bool says_hidden(const std::string& name);

}  // namespace grader
