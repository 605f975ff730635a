#pragma once

#include <string>

#include "app/caller.hpp"

namespace grader::app {

/// Removing a problem deletes nothing. Its submissions and files are kept under `kept_as`, such as
/// "sums~1".
struct Removal {
  std::string problem;
  int submissions = 0;
  std::string kept_as;

  /// What becomes of its submissions and files, as sentences.
  std::string consequences() const;
};

/// Throws InputError if an event has the problem, work on it is
/// waiting, or it lies outside the data folder. A problem with a mistake can be removed.
Removal remove_problem(const Caller& caller, const std::string& id);

}  // namespace grader::app
