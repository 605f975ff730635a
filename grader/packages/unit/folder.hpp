#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/config.hpp"
#include "catalog/frameworks.hpp"
#include "packages/package_folder.hpp"

namespace grader {

/// A folder of unit tests as its author keeps it, with each file's part worked out.
struct UnitFolder {
  std::string format;
  std::string title;
  const Framework* framework = nullptr;
  std::vector<SourceFile> tests;     ///< With the helpers and data that only they use.
  std::vector<SourceFile> solution;  ///< Under the names that the tests expect.
  std::vector<SourceFile> starter;
  std::vector<SourceFile> given;     ///< What a solution uses, but its author need not write.
  std::vector<std::string> hand_in;  ///< The files of a solution, if there is no right one.
  SourceFile statement;
  bool has_weights_of_zero = false;  ///< By its format, a test with no points does not count.
};

/// Works out each file's part. Returns nothing if the folder holds no unit tests. Throws
/// InputError.
std::optional<UnitFolder> read_unit_folder(const Config& config, const PackageFolder& folder);

/// Reads a problem's folder whose include/java holds JUnit's tests, which cannot be built as a
/// driver. Returns nothing for any other folder.
std::optional<UnitFolder> read_included_junit(const Config& config, const PackageFolder& folder);

/// Whether the folder has a README and, beside it or under tests/, files of unit tests.
bool is_unit_assignment(const fs::path& path);

}  // namespace grader
