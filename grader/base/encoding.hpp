#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// The encoding that `bytes` are taken to be in, such as "UTF-8" or "windows-1252". For anything
/// but UTF-8 it is ICU's guess, so show it where a wrong one would matter.
std::string encoding_of(std::string_view bytes);

/// `bytes` as UTF-8, with U+FFFD for what `encoding` does not have. Any of ICU's names will do,
/// such as "cp1250", "Big5" or "macintosh"; another is an InputError.
std::string to_utf8(std::string_view bytes, const std::string& encoding);

/// Converts UTF-8 to `encoding`. Returns nothing if ICU does not know that one.
std::optional<std::string> from_utf8(std::string_view text, const std::string& encoding);

/// A text file as UTF-8 with LF and no byte order mark. It is read in `encoding`, or else in
/// encoding_of() it. Nothing if the bytes are not text.
std::optional<std::string> decode_text(std::string_view bytes, const std::string& encoding = "");

/// decode_text(), or the bytes as they are if they are not text.
std::string text_or_bytes(std::string_view bytes);

}  // namespace grader
