#pragma once

#include <cstddef>
#include <string_view>

namespace grader {

/// What parsing a JSON text would build. A value takes up to 100 bytes of memory, and copying or
/// printing one recurses, so users' JSON is measured before it is parsed.
struct JsonSize {
  std::size_t values = 0;  ///< An empty list or object counts twice.
  std::size_t depth = 0;
};

/// Takes one pass and no memory. Invalid JSON is measured at least as far as a parser would get.
JsonSize json_size(std::string_view text);

/// No format that the grader reads is nested more deeply.
inline constexpr std::size_t deepest_json = 32;

}  // namespace grader
