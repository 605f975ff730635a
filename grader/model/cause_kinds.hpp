#pragma once

#include <string>

namespace grader {

/// Describes a kind of cause as a verb phrase, such as "divides by zero". It is in the plural
/// unless `one` is set.
std::string phrase_of_kind(const std::string& kind, bool one);

}  // namespace grader
