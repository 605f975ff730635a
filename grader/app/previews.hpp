#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "app/caller.hpp"

namespace grader::app {

// Grades and boards are pure functions of what is stored. So any change can be tried inside a
// transaction, shown to whoever makes it, and undone if they do not agree.

/// Where a person or a team stands in one place.
struct Position {
  double points = 0;  ///< Under ICPC rules, the problems solved.
  int rank = 0;       ///< Set only in a contest.
};

struct Fall {
  std::string who;
  std::string place;  ///< An event's name, or "practice on PROBLEM".
  Position before;
  Position after;
  std::string unit = "points";
  /// The reason that was given for points by hand which the change replaces.
  std::string lost_reason;
};

struct Preview {
  std::string question;  ///< For a change that cannot be undone.
  std::vector<Fall> falls;

  bool empty() const { return question.empty() && falls.empty(); }
  /// Differs whenever the preview does, so that agreeing to one agrees to no other.
  std::string digest() const;
};

/// Where a change may lower points or ranks.
struct Stakes {
  std::vector<EventRef> events;
  std::set<std::string> practice;  ///< Problems.
  std::string question;
  /// If it is not empty, the change touches no other student than these and their teams.
  std::set<PersonId> people;
  /// The change touches no submission, so they can be read after it.
  bool keeps_submissions = false;
};

/// Makes the change in one transaction, which stands only if Caller::on_preview does not throw.
void previewed(const Caller& caller, const Stakes& stakes, const std::function<void()>& change);

/// Runs `work`, which must call previewed() with the caller that it is given, and change nothing
/// before that. Grading a whole course would keep other writers waiting. So if the preview needs
/// that, `work` is undone, the preview is worked out and shown, and then `work` is run again.
void with_preview_aside(Caller caller, const std::function<void(const Caller&)>& work);

/// Makes the change without asking, and then says whom it has lowered.
std::vector<Fall> falls_after(const Caller& caller, const Stakes& stakes,
                              const std::function<void()>& change);

/// Makes the change, undoes it, and returns its preview.
Preview tried_out(const Caller& caller, const Stakes& stakes, const std::function<void()>& change);

}  // namespace grader::app
