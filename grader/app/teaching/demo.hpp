#pragma once

#include "app/people/accounts.hpp"

namespace grader::app {

struct DemoAccounts {
  Credential teacher;  ///< An admin.
  Credential student;
};

/// For the operator, on an empty data folder. Makes up a course in mid-term and a contest whose
/// board is still frozen, and queues the chess problems' reference solutions as their work. The
/// first submission is the student's, and has a line to repair.
DemoAccounts add_demo(const Caller& caller);

}  // namespace grader::app
