#pragma once

#include <optional>
#include <string>

#include "app/caller.hpp"
#include "base/error.hpp"
#include "contest/course.hpp"
#include "model/problem.hpp"
#include "model/report.hpp"

namespace grader::app {

/// The caller has not shown who they are: HTTP 401.
class Unidentified : public InputError {
  using InputError::InputError;
};

/// HTTP 403. What the caller may not even know of is NotFound instead.
class Forbidden : public InputError {
  using InputError::InputError;
};

bool is_admin(const Actor& actor);

/// For the operator and for a stranger, it returns the id that nobody has.
PersonId person_of(const Actor& actor);

/// Each of these throws Unidentified or Forbidden.
const User& require_user(const Actor& actor);
void require_admin(const Actor& actor);
void require_operator(const Actor& actor);
/// Requires a user or the operator.
void require_known(const Actor& actor);

/// The same request as if `person` had made it, to learn what they may see.
Caller as_user(const Caller& caller, PersonId person);

}  // namespace grader::app
