#pragma once

// Slows the guessing of passwords. A guesser may share an address with a whole class, so no limit
// on an address refuses anyone, and the limits on a name leave its owner two ways in that a guesser
// cannot use up: a browser that they have used before, and a password that an admin gave them.

#include <string>

#include "web/call.hpp"

namespace grader::web {

/// The user whose password this is. Throws Forbidden if it is wrong, and HttpError if it was not
/// checked. Either may delay the call's answer. A password that `checked` has is not hashed again,
/// but the limits on guesses apply all the same.
User check_guess(Call& call, const std::string& name, const std::string& password,
                 CheckedPasswords* checked = nullptr);

/// Sets the cookie which shows that this browser has been logged in as the user, unless it has it
/// already.
void remember_browser(const Call& call, Response& response);

}  // namespace grader::web
