#pragma once

// A launch or a campus log-in makes an account from the name, user name and address that its owner
// may have typed. So one of those alone never shows that a row of a class list is that person.

#include "lms/roster.hpp"

namespace grader::lms {

/// The self-described accounts that `person` could own.
Roster::Found self_described_like(const Identity& person, const Roster& roster);

/// Whether an issuer has verified the address, or the account is in the course already and enough
/// of the row agrees with it.
bool is_shown_to_own(const Identity& person, const Account& account);

}  // namespace grader::lms
