#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

// In each function, `path` holds the program and then each command that was named.
namespace grader {

/// What --help prints. packaging/grader.bash reads its lists of commands and options.
std::string help_text(const std::vector<const Command*>& path);

/// Such as "grader course enroll".
std::string full_name(const std::vector<const Command*>& path);

/// The command's examples, the most common use first.
std::vector<std::string> examples_of(const std::vector<const Command*>& path);

}  // namespace grader
