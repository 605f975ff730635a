#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/course.hpp"
#include "store/reviews.hpp"

namespace grader::app {

/// Whose work staff look at.
struct Scope {
  std::string problem;            ///< Empty for all of the event's.
  std::optional<EventRef> event;  ///< Nothing for everyone's work, practice included.
  std::vector<std::string> event_problems;
  bool can_mark = false;  ///< It is an assignment that takes comments and points.
  std::optional<std::vector<PersonId>> people;  ///< A section's, if only their work is wanted.

  std::vector<std::string> problems() const {
    return problem.empty() ? event_problems : std::vector{problem};
  }
};

/// An event is for its staff, and a problem as a whole for admins. Either may be missing.
Scope staff_scope(const Caller& caller, const std::string& problem,
                  const std::optional<EventRef>& event);

/// What becomes of an event with several problems, if none is named.
enum class Unnamed { refused, first };

/// staff_scope(), narrowed to one problem.
Scope problem_scope(const Caller& caller, const std::string& problem,
                    const std::optional<EventRef>& event, Unnamed unnamed = Unnamed::refused);

/// The work on `problem` that counts there: in an event, that of its students or teams alone.
std::vector<WorkEntry> counting_work(const Caller& caller, const Scope& scope);

/// A number for each entry, which is the same for one person, and for those whom the teams
/// of the entries' events link.
std::vector<std::int64_t> author_keys(const Caller& caller, const std::vector<WorkEntry>& work);

/// All that a submission's author, with their team or group, handed in to its problem and event.
/// For those who may strike it.
std::vector<WorkEntry> work_beside(const Caller& caller, SubmissionId id);

/// For those whom staff_scope() lets see it. Any other is NotFound.
Review staff_review(const Caller& caller, JobId id, std::string_view kind);

std::vector<Review> recent_reviews(const Caller& caller, const Scope& scope, std::string_view kind);

}  // namespace grader::app
