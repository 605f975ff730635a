#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

bool is_utf8(std::string_view bytes);

/// Any bytes as valid UTF-8 that cannot steer a terminal: stray bytes and controls are spelled
/// out, as `\x1b`. Tabs and line ends stay, CRLF as LF. Applying it twice changes nothing more.
std::string harmless(std::string_view bytes);

/// harmless(), with tabs and line ends as spaces.
std::string harmless_line(std::string_view bytes);

/// harmless() of the first `limit` bytes, cut between characters and ending in "…" if cut.
std::string preview(std::string_view bytes, std::size_t limit);

/// A text file as an editor saved it (with a byte order mark, in UTF-16 or UTF-32, in a legacy
/// encoding, with CRLF or CR) as UTF-8 with LF. Nothing if the bytes are not text.
std::optional<std::string> decode_text(std::string_view bytes);

}  // namespace grader
