#pragma once

#include <string>
#include <vector>

#include "packages/package.hpp"
#include "packages/package_folder.hpp"

// The parts of read_icpc_package().
namespace grader {

/// Holds the rules of an exported problem that the format has no key for.
inline constexpr const char* own_rules_file = "grader.yaml";

/// What problem.yaml says that the other parts depend on.
struct IcpcKind {
  bool legacy = true;
  bool scoring = false;
  bool checker_scores = false;  ///< Whether a legacy checker gives each test's score.
  bool output_only = false;
};

/// A test or a folder under data/.
struct DataNode {
  fs::path path;  ///< For a test, without the extension.
  Yaml settings;
  std::vector<DataNode> children;  ///< In the order in which they run.
  std::optional<PackageTest> test;

  /// "subtask1" for data/secret/subtask1.
  std::string group_name() const;
  std::vector<PackageTest> tests() const;
  const DataNode* child(std::string_view name) const;
};

/// Reads data/ into the package's groups and samples. `grading` is that key of problem.yaml.
void take_icpc_tests(const PackageFolder& folder, const IcpcKind& kind, const Yaml& grading,
                     Package& package);

/// Gives the package the groups that score exactly as these testdata.yaml files do, or else a score
/// tree.
void take_legacy_groups(const PackageFolder& folder, const DataNode& data, const IcpcKind& kind,
                        const Yaml& grading, Package& package);

/// Reads submissions/ with what is expected of each.
void take_icpc_submissions(const PackageFolder& folder, const IcpcKind& kind, Package& package);

/// Reads a score, which may be of any size in this format.
double score_in(const Yaml& value, double if_null = 0);

/// Our id for one of the format's language codes. Unknown codes stay as they are.
std::string language_of_code(const std::string& code);

/// PackageFolder::program(), with the language set where its extension would mislead us.
Program icpc_program(const PackageFolder& folder, const fs::path& path);

}  // namespace grader
