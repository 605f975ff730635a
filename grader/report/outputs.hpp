#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/report.hpp"

// What a program printed, as the terminal and the page both show it.
namespace grader {

/// A test's message, after how its output differs in a beginner's words.
std::string explanation_of(const std::string& message, const std::optional<Evidence>& evidence);

/// With signs for the blanks that are marked, and for those beside them if spacing is the fault.
Difference with_visible_blanks(Difference difference);

/// Standard error without the calls that a traceback lists in the language's own libraries.
std::string without_library_frames(std::string_view errors);

}  // namespace grader
