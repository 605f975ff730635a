#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace grader {

/// Runs the command that the arguments name, and turns what it throws into a message.
ExitCode run_command_line(std::vector<std::string> arguments);

}  // namespace grader
