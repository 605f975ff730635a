#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

std::string_view trimmed(std::string_view text);
std::string lowercase(std::string_view text);

/// The pieces between separators; "a,,b" has three. The views point into `text`.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Removes the first line from `text`, and returns it without its line end.
std::string_view take_line(std::string_view& text);

/// The runs of characters that are not white space.
std::vector<std::string> words_of(std::string_view text);

/// The words of source code, which punctuation other than `_` also ends.
std::vector<std::string> identifiers_in(std::string code);

/// Whether `word` is one of `words`, which have spaces between them.
bool is_among(std::string_view word, std::string_view words);

std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// `text` with a line end after its last line, if it has any line.
std::string line_ended(std::string text);

/// Returns nothing unless `text` is all digits and its value fits.
std::optional<std::int64_t> whole_number(std::string_view text);

/// "1 test", "2 tests".
std::string counted(std::size_t count, std::string_view noun);

/// ` (did you mean "time_limit"?)` for the candidate nearest to `name`, or "" if none is near.
std::string suggestion(std::string_view name, const std::vector<std::string>& candidates);

/// True for 1 to 100 ASCII letters, digits, `_`, `-` and `.` that start with neither of the last
/// two: safe as a file name, an argument and a part of a URL.
bool is_plain_name(std::string_view name);

}  // namespace grader
