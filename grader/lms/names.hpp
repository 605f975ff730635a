#pragma once

#include <string>
#include <string_view>
#include <vector>

// Ways to compare names, from the strictest to the loosest.
namespace grader::lms {

/// Returns a form that is equal for texts that differ only in case, width, spacing or invisible
/// characters.
std::string caseless(std::string_view text);

/// The runs of letters and digits, in lower case and without accents: "Zoé O'Hara" gives zoe, o
/// and hara.
std::vector<std::string> plain_words(std::string_view text);

/// plain_words() run together.
std::string letters_of(std::string_view text);

/// Returns letters_of() each rotation of the name's words. One of them matches a platform that puts
/// the last name first.
std::vector<std::string> spellings_of(std::string_view name);

/// Whether the words of one name are all in the other, which may run them together.
bool names_agree(std::string_view given, std::string_view known);

/// Whether the two could be one person's: they have a word or a spelling in common.
bool names_overlap(std::string_view one, std::string_view other);

/// Whether each word of `typed` is in `name`, whatever the accents.
bool name_answers(std::string_view name, std::string_view typed);

}  // namespace grader::lms
