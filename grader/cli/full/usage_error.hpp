#pragma once

#include <string>

#include "cli/command_line.hpp"

namespace grader {

/// Says what is wrong with an invocation that has an unknown word or a mistake, and what to type.
std::string usage_error(const Invocation& invocation);

}  // namespace grader
