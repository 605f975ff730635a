#pragma once

#include <string>
#include <string_view>

namespace grader {

/// A name in any script as it is stored and shown: composed (NFC), with single spaces and none at
/// the ends. Throws InputError if it is empty, over 100 characters or holds a control character.
std::string checked_user_name(std::string_view typed);

/// Returns a key that is equal for names that differ only in case, spacing, width or invisible
/// characters: such names are one user. It is empty for what is not a valid name.
std::string user_name_key(std::string_view typed);

}  // namespace grader
