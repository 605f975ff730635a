#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/config.hpp"
#include "model/program.hpp"

// `language` is an id, or empty to go by the extension. What cannot be graded is an InputError.
namespace grader {

/// Whether a path inside a solution's folder is hidden, or was left by an editor or a build.
bool is_clutter(const Config& config, const fs::path& relative);

bool has_zip_name(std::string_view name);

/// Throws TooLarge if its files together are past the limit.
void require_size(const Program& program, Bytes limit);

/// Throws the InputError for what went wrong while a user's folder was read.
[[noreturn]] void refuse_unreadable(const fs::path& folder, const fs::filesystem_error& error);

/// Makes a checked program of files that arrived as bytes.
Program make_program(const Config& config, std::string name, std::vector<SourceFile> files,
                     const std::string& language, Bytes size_limit);

/// Reads and checks a file, or a folder as one program of several files.
Program read_program(const Config& config, const fs::path& path, const std::string& language,
                     Bytes size_limit);

}  // namespace grader
