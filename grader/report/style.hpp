#pragma once

#include <string>
#include <string_view>

#include "model/verdict.hpp"

namespace grader {

enum class Colour { plain, bold, dim, red, green, yellow, blue, magenta };

/// `text` in a terminal colour if `enabled`, else unchanged.
std::string painted(std::string_view text, Colour colour, bool enabled);

Colour colour_of(Verdict verdict);

/// "AC", "WA", … in the verdict's colour.
std::string painted(Verdict verdict, bool enabled);

/// The terminal columns that UTF-8 `text` takes. Colours take none, East Asian letters two.
int display_width(std::string_view text);

/// `text` followed by enough spaces to take `width` columns.
std::string padded(std::string_view text, int width);

/// Uncoloured `text` within `width` columns, ending in "…" if it was cut.
std::string clipped(std::string_view text, int width);

/// "100", "12.5", "33.33". Only a full score reads as "100", and only none as "0".
std::string format_score(double score);

/// Like format_score(), for points out of `most`. Leave `most` out only where there is no maximum.
std::string format_points(double points, double most = 0);

}  // namespace grader
