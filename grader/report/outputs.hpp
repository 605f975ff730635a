#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/report.hpp"

// What a program printed, as the terminal and the page both show it.
namespace grader {

/// Returns a test's message, led by a sentence that tells a beginner how the output differs.
std::string explanation_of(const std::string& message, const std::optional<Evidence>& evidence);

/// Writes the marked blanks as visible signs. If spacing is the fault, it does so for the whole
/// line.
Difference with_visible_blanks(Difference difference);

/// Standard error without the calls that a traceback lists in the language's own libraries.
std::string without_library_frames(std::string_view errors);

}  // namespace grader
