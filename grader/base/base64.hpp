#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

std::string to_base64(std::string_view bytes);

/// Line breaks are allowed, as base64(1) writes them. Nothing if `text` is not base64.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace grader
