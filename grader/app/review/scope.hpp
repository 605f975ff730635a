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

/// Throws unless the caller is on the event's staff or, with no event, an admin. Either the problem
/// or the event may be left out.
Scope staff_scope(const Caller& caller, const std::string& problem,
                  const std::optional<EventRef>& event);

/// What becomes of an event with several problems, if none is named.
enum class Unnamed { refused, first };

/// staff_scope(), narrowed to one problem.
Scope problem_scope(const Caller& caller, const std::string& problem,
                    const std::optional<EventRef>& event, Unnamed unnamed = Unnamed::refused);

/// Returns the work that counts in the scope. In an event, that is only the work of its students or
/// teams.
std::vector<WorkEntry> counting_work(const Caller& caller, const Scope& scope);

/// Returns a number for each entry. Two entries have the same one if they are by one person, or by
/// people who share a team in the entries' events.
std::vector<std::int64_t> author_keys(const Caller& caller, const std::vector<WorkEntry>& work);

/// Returns all that a submission's author, with their team or group, handed in to its problem and
/// event. For those who may strike it.
std::vector<WorkEntry> work_beside(const Caller& caller, SubmissionId id);

/// Throws NotFound unless staff_scope() lets the caller see the review.
Review staff_review(const Caller& caller, JobId id, std::string_view kind);

std::vector<Review> recent_reviews(const Caller& caller, const Scope& scope, std::string_view kind);

}  // namespace grader::app
