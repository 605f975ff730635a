#pragma once

#include <string>
#include <string_view>

namespace grader {

/// Escapes `text` so that it is safe as one segment of a path or one value of a query.
std::string url_encoded(std::string_view text);

/// A `%` that starts no escape stands for itself.
std::string url_decoded(std::string_view text);

}  // namespace grader
