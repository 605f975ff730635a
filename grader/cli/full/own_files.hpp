#pragma once

#include <string>
#include <string_view>

#include "app/review/own_tests.hpp"
#include "cli/command.hpp"

// What `run` and `stress` share when they are given no problem.
namespace grader {

/// Lets the command's first argument be a FILE, and adds the options that stand in for a problem.
void allow_no_problem(Command& command, app::OwnRules& rules);

/// Throws InputError if any of those options is given.
void require_no_own_rules(const app::OwnRules& rules);

/// Reads the only argument of `command`, which may be a problem's id by mistake.
Program read_only_argument(Context& context, std::string_view command, const Problem& rules,
                           const std::string& path, const std::string& language);

}  // namespace grader
