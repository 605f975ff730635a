#pragma once

#include <optional>

#include "contest/event.hpp"
#include "store/database.hpp"

namespace grader {

/// Reads the marks into an event that has its rubric and its teams. A team has the highest mark of
/// any of its members, so joining one never lowers a mark.
void read_rubric_marks(Database& database, EventId id, std::optional<PersonId> only, Event& event);

}  // namespace grader
