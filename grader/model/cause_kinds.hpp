#pragma once

#include <string>

namespace grader {

/// What `one` program does, or several do, that has this kind of cause: "divides by zero".
std::string phrase_of_kind(const std::string& kind, bool one);

}  // namespace grader
