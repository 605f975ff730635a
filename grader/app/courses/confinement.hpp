#pragma once

// While a student sits an exam, nothing else exists for them: no other course, assignment, contest
// or problem, none of their earlier submissions and drafts, and no runs. That goes by the account,
// so it holds for each of its sessions and tokens.

#include <optional>

#include "app/caller.hpp"
#include "contest/course.hpp"

namespace grader::app {

struct RunningExam {
  Assignment assignment;
  Timestamp started{};
  Timestamp ends{};
};

/// The exam that the caller is sitting at the time of the request.
std::optional<RunningExam> running_exam(const Caller& caller);

/// Throws Forbidden if there is one.
void require_no_exam(const Caller& caller);

}  // namespace grader::app
