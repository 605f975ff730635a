#pragma once

// What the readers of unit tests share, as they work out each file's part.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "packages/unit/folder.hpp"

namespace grader {

using UnitFiles = std::vector<SourceFile>;

inline constexpr std::string_view solution_words =
    "solution solutions sol reference answer answers";
inline constexpr std::string_view starter_words =
    "starter skeleton template stub stubs handout framework";

/// A reader moves files from `rest` to their parts in `found`.
struct UnitSorting {
  const Config& config;
  const PackageFolder& folder;
  UnitFolder found;
  UnitFiles rest;
  UnitFiles framework_files;

  /// Call it once `found` has the tests. Throws InputError if they are for no known framework.
  void choose_framework();
  /// Whether it is in the language of the chosen framework.
  bool is_source(const SourceFile& file) const;
};

void sort_exercism_exercise(UnitSorting& sorting);
void sort_gradescope_autograder(UnitSorting& sorting);
void sort_teachers_folder(UnitSorting& sorting);

/// Removes and returns the files for which `picks` is true.
UnitFiles take_files(UnitFiles& files, const auto& picks) {
  UnitFiles taken;
  std::ranges::copy_if(files, std::back_inserter(taken), picks);
  std::erase_if(files, picks);
  return taken;
}

void add_files(UnitFiles& files, const UnitFiles& more);

/// Removes and returns the files of the folder that is called one of `words`, with that folder cut
/// from their names. If it has accepted/, only the files in there are returned.
UnitFiles take_folder(UnitFiles& files, std::string_view words);

std::string stem_of_file(const SourceFile& file);
std::string top_folder_of(const SourceFile& file);

/// Whether `word` stands in any of the files, and not as a part of a longer name.
bool any_file_names(const UnitFiles& files, const std::string& word);

/// Returns the framework whose tests are among the files, or null if there is none.
const Framework* framework_of(const UnitFiles& files);

}  // namespace grader
