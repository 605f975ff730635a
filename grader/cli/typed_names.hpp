#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "cli/context.hpp"

// These checks name other files of this machine, so they are for the command line alone.
namespace grader {

/// Throws InputError, with the nearest name in its folder, if there is no such file or folder.
void require_file(const std::string& path);

/// The problem in `grader COMMAND PROBLEM FILE`. If a file stands in its place, the error says so.
std::shared_ptr<const Problem> typed_problem(Context& context, std::string_view command,
                                             const std::string& id);

}  // namespace grader
