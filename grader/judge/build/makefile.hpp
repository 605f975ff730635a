#pragma once

#include <string>
#include <vector>

#include "model/language.hpp"
#include "model/program.hpp"

namespace grader {

inline constexpr const char* make_program_path = "/usr/bin/make";

bool is_makefile(const fs::path& name);

/// Returns the Makefile that is nearest to the top folder, or null if there is none.
const SourceFile* makefile_among(const std::vector<SourceFile>& files);

/// What a Makefile builds a program from. No flag in it can change how the code is checked.
struct MakeRecipe {
  std::vector<std::string> sources;
  std::vector<std::string> flags;
};

/// Reads the commands that `make --dry-run` printed in `start`. That and `program` are relative to
/// the build's `folder`, as are the recipe's paths. It has no sources if no command makes
/// `program`.
MakeRecipe recipe_for(const std::string& program, const std::string& commands,
                      const fs::path& folder, const fs::path& start, const Language& language);

}  // namespace grader
