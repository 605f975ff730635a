#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// A text file as an editor saved it (with a byte order mark, in UTF-16 or UTF-32, in a legacy
/// encoding, with CRLF or CR) as UTF-8 with LF. Nothing if the bytes are not text.
std::optional<std::string> decode_text(std::string_view bytes);

/// decode_text(), or the bytes as they are if they are not text.
std::string text_or_bytes(std::string_view bytes);

/// Nothing if `bytes` are not in `encoding`, which is named as iconv does.
std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding);

}  // namespace grader
