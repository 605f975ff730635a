#pragma once

// A timed exam is an assignment with a duration. window_for() gives each student's own end.

#include <chrono>
#include <optional>

#include "contest/course.hpp"

namespace grader {

inline constexpr double largest_time_factor = 5;
inline constexpr Duration most_extra_time = std::chrono::hours(24);

/// The id of the one problem that seal() puts in place of an exam's own. No real problem can have
/// it.
inline constexpr const char* sealed_problem = "?";

/// Nothing unless the person has started the exam.
std::optional<Timestamp> end_of_sitting(const Event& event, PersonId person);

bool is_sitting(const Event& event, PersonId person, Timestamp now);

/// Whether it is an exam that the person could start now.
bool can_start(const Event& event, PersonId person, Timestamp now);

/// Leaves nothing of the problems and the rubric but what they are worth.
void seal(Event& event);
inline bool was_sealed(const Event& event) {
  return event.problems.at(0).id == sealed_problem;
}

/// The same for a student's points, of which only the sum is left.
void seal(Standing& row);

}  // namespace grader
