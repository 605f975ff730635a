#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "model/ids.hpp"
#include "store/database.hpp"

namespace grader {

/// The assignments of the courses, archived ones aside, in which the person is a student. With a
/// `problem`, only those that have it. Ordered by id.
std::vector<EventId> assignments_of_student(Database& database, PersonId person,
                                            const std::optional<std::string>& problem);

}  // namespace grader
