#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace grader {

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  ///< In bytes. 0 if they are not UTF-8.
};

/// `bytes` must not be empty.
Character first_character(std::string_view bytes);

bool is_utf8(std::string_view bytes);

/// `text` in composed form, after utf8proc_map() with these options. Empty unless it is UTF-8.
std::string composed(std::string_view text, int options);

/// Any bytes as valid UTF-8 that cannot steer a terminal: stray bytes and controls are spelled
/// out, as `\x1b`. Tabs and line ends stay, CRLF as LF. Applying it twice changes nothing more.
std::string harmless(std::string_view bytes);

/// harmless(), with tabs and line ends as spaces.
std::string harmless_line(std::string_view bytes);

/// harmless() of the first `limit` bytes, cut between characters and ending in "…" if cut.
std::string preview(std::string_view bytes, std::size_t limit);

}  // namespace grader
