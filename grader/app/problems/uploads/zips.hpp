#pragma once

// A problem to download as a zip, and a solution that was sent as one.

#include <string>
#include <vector>

#include "app/caller.hpp"
#include "model/program.hpp"

namespace grader::app {

/// The problem as a zip in the format "2025-09" or "legacy". The format "folder" has the files of
/// the version in use, as they are.
std::string exported_problem(const Caller& caller, const std::string& id,
                             const std::string& format);

/// The limits on a solution's zip once it is unpacked. Files that are then left out count too.
inline constexpr Bytes solution_zip_size = 16 * mib;
inline constexpr int solution_zip_files = 5000;

/// If `files` is just one zip, returns what it holds. Otherwise returns `files`. Throws InputError.
std::vector<SourceFile> unzipped(const Caller& caller, std::vector<SourceFile> files);

}  // namespace grader::app
