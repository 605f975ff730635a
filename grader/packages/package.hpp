#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "catalog/config.hpp"
#include "model/problem.hpp"

namespace grader {

struct PackageTest {
  Test stored;
  fs::path input;   ///< Relative to the package, like every path here. Empty if there is none.
  fs::path answer;  ///< Empty if there is none.
  /// The arguments of each input validator by its name; "" stands for all of them.
  std::map<std::string, std::vector<std::string>> validator_flags;
  fs::path setup;  ///< The NAME of the NAME.files/ and NAME.expected/ of `stored.setup`.
};

struct PackageSubtask {
  std::string name;
  double points = 0;  ///< On the package's own scale.
  Scoring scoring = Scoring::all;
  std::vector<std::string> prerequisites;
  std::vector<PackageTest> tests;
};

struct PackageSolution {
  ReferenceSolution reference;  ///< Its scores are on the package's own scale.
  bool bounds_time_limit = false;
  bool partial = false;  ///< It must score less than the most.
  /// The inputs on which a solution that need not be right must be in time. A derived limit allows
  /// for that.
  std::set<fs::path> timed_inputs;
};

/// A limit is the least multiple of `step` that is at least `factor` times the slowest right run.
struct TimeRule {
  double factor = 0;
  Duration step{};
  std::optional<Duration> fallback;  ///< The limit if no right solution can be run.
};

struct LatexSource {
  fs::path file;
  std::string text;
  std::vector<SourceFile> inputs;  ///< The files beside it that it may read.
};

/// What a package of any format says, before anything is built or written. The language of a
/// program is what the package calls it in our ids, or empty to go by its extension.
struct Package {
  std::string format;
  Problem problem;  ///< Without groups, folders and solutions. A time limit of 0 is to be derived.
  TimeRule time_rule;
  std::vector<PackageSubtask> subtasks;
  std::vector<PackageSolution> solutions;
  std::vector<Program> validators;
  int valid_exit_code = 42;
  SourceFile statement;                      ///< statement.md, .html or .pdf
  std::map<std::string, fs::path> pictures;  ///< By the name under which the statement shows them.
  std::vector<std::string> notes;
  std::optional<LatexSource> latex;  ///< To be converted, and then to replace `statement`.
  std::string sample_talks;          ///< Markdown that ends the statement.
  bool forgives_failures = false;  ///< Its format calls a solution accepted that fails some tests.
  std::vector<fs::path> attachments;
  std::optional<int> score_decimals;  ///< The decimals to which its own points are rounded.
  bool needs_every_test = false;      ///< A full score needs even the tests that earn nothing.
  bool takes_comparison = false;      ///< It does not say how outputs are compared.
  std::vector<Test> unit_tests;
};

// Each reader expects a folder that check_folder() has passed, and throws InputError.

Package read_icpc_package(const fs::path& root);
Package read_polygon_package(const fs::path& root);
Package read_italy_yaml_package(const fs::path& root);
Package read_tps_package(const fs::path& root);
Package read_plain_package(const Config& config, const fs::path& root);

}  // namespace grader
