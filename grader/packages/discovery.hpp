#pragma once

// Finding the problems under a folder, and their ids.

#include <string>
#include <vector>

#include "base/fd.hpp"

namespace grader {

/// Whether it has the file or folder that marks one of the package formats, or our own.
bool is_package_folder(const fs::path& path);

/// The id for a package with this folder or file name: "Two Sums.zip" gives "two-sums". Empty if
/// the name is in another script.
std::string package_id(const fs::path& path);

/// The packages that `path` stands for: itself, or those under it if it is a folder of them.
std::vector<fs::path> packages_in(const fs::path& path);

}  // namespace grader
