#pragma once

#include <optional>

#include "packages/import.hpp"
#include "packages/package.hpp"
#include "packages/package_folder.hpp"

namespace grader {

/// Writes a package of any format as the problem folder `draft`, and tries its solutions. `earlier`
/// is the problem that it replaces, and `package` gets the notes. Throws InputError or
/// ProblemError.
Problem draft_problem(Judge& judge, const PackageFolder& folder, const fs::path& draft,
                      const ImportOptions& options, const std::optional<Problem>& earlier,
                      Package& package);

}  // namespace grader
