#pragma once

#include <optional>
#include <string>
#include <vector>

#include "contest/course.hpp"
#include "store/database.hpp"

// With `only`, an assignment is loaded with that person's team, extensions and points by hand
// alone.

namespace grader {

/// Returns the course's assignments in the order in which they were added.
std::vector<Assignment> list_assignments(Database& database, const Course& course,
                                         std::optional<PersonId> only = {});

/// Throws NotFound.
Assignment load_assignment(Database& database, EventId id, std::optional<PersonId> only = {});

/// Stores all but its extensions and points by hand. Adds it if its id is 0, and returns the id.
/// Throws InputError if the name is taken.
EventId save_assignment(Database& database, const Assignment& assignment);

void delete_assignment(Database& database, EventId id);

/// Passing no `due` removes the extension, and passing no `adjustment` removes the points by hand.
void save_extension(Database& database, EventId id, PersonId person, std::optional<Timestamp> due);
void save_adjustment(Database& database, EventId id, PersonId person, const std::string& problem,
                     const std::optional<Adjustment>& adjustment);

/// Adds a closing time to the person's extension, which must exist. It goes when the extension
/// does.
void keep_closing_time(Database& database, EventId id, PersonId person, Timestamp closes);

/// The latest that any section or person has in place of the assignment's.
std::optional<Timestamp> latest_own_closing_time(Database& database, EventId id);

}  // namespace grader
