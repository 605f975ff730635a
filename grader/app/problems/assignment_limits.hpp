#pragma once

// An assignment's limits bind its students wherever they meet its problems: in practice, in
// trials, and in other assignments and contests. They last until nobody's work for it can earn
// points any more, since one student could tell another who has an extension.

#include <map>
#include <optional>
#include <string>

#include "app/caller.hpp"
#include "model/problem.hpp"

namespace grader::app {

/// The strictest of what a student's assignments allow on one problem.
struct AssignmentLimits {
  /// Of the assignments in which the student can earn points now, the one with the fewest tries.
  /// Any new solution must use one of its tries.
  std::optional<EventRef> fewest_tries;
  int tries = 0;  ///< How many `fewest_tries` allows.
  bool has_unopened = false;
  /// The caller is sitting an exam, so they have the problem only as a part of it.
  bool is_in_exam = false;
  bool has_tries = false;  ///< At least one of the assignments limits tries.
  Feedback set_feedback = Feedback::full;
  bool uses_own_feedback = false;  ///< At least one leaves the level to the problem.

  bool allow_practice() const { return !has_unopened && !has_tries; }
  /// Cuts `level` down to what the assignments allow, on a problem whose own level is `own`.
  Feedback feedback(Feedback level, Feedback own) const;
};

/// Returns the student's limits at the time of the request, by problem.
std::map<std::string, AssignmentLimits> assignment_limits(const Caller& caller, PersonId student);
AssignmentLimits assignment_limits(const Caller& caller, PersonId student,
                                   const std::string& problem);

/// Throws InputError if handing the program in for `to` would get round the student's limits.
/// `counts` says whether work for `to` can still earn them points or a rank.
void require_within_limits(const Caller& caller, PersonId student, const EventRef& to, bool counts,
                           const std::string& problem, const Program& program);

}  // namespace grader::app
