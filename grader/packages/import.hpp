#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/temp_folder.hpp"
#include "catalog/config.hpp"
#include "model/problem.hpp"

namespace grader {

class Judge;

struct ImportOptions {
  std::string id;        ///< If empty, package_id() of the path.
  bool replace = false;  ///< Whether a problem of that id in the data folder may be replaced.
  std::optional<Duration> time_limit;  ///< In place of the package's.
  std::optional<Bytes> memory_limit;
  std::string comparison;  ///< See comparison_named(). A package with rules of its own keeps them.
  bool ignore_prompts = false;  ///< A package with rules of its own keeps them here too.
};

/// What an import made. Every string is harmless() text.
struct Imported {
  std::string id;
  std::string title;
  std::string format;  ///< Such as "ICPC legacy", "Polygon" or "plain folder".
  std::size_t tests = 0;
  std::size_t solutions = 0;
  Duration time_limit{};
  bool hidden = true;  ///< Whether its files hide it. A new version keeps the old one's setting.
  bool replaced = false;
  std::vector<std::string> notes;  ///< What was left out or decided, for the person who imports.
  std::vector<Test> unit_tests;    ///< Those that are not marked as samples are hidden.
};

/// "test_mean: 2 points, hidden"
std::string unit_test_in_words(const Test& test);

/// Throws InputError unless DATA/problems/ID may be written.
void require_free_id(const Config& config, const std::string& id, bool may_replace);

/// Turns a package in any format, a folder or a zip, into the problem folder `into`/ID. It builds
/// and runs the package's programs in the sandbox, which may take minutes. Throws InputError with
/// the cause if the package is refused.
Imported import_package(Judge& judge, const fs::path& path, const ImportOptions& options,
                        const TempFolder& into);

}  // namespace grader
