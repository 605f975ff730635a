#include "store/assigned_problems.hpp"

#include "contest/course.hpp"
#include "store/connection.hpp"

namespace grader {

std::vector<EventId> assignments_of_student(Database& database, PersonId person,
                                            const std::optional<std::string>& problem) {
  return database.connection().values<EventId>(
      "SELECT e.id FROM members m CROSS JOIN courses c ON c.id = m.course_id "
      "CROSS JOIN events e ON e.course_id = c.id "
      "WHERE m.user_id = ?1 AND m.role = ?2 AND NOT c.archived AND (?3 IS NULL OR EXISTS ("
      "  SELECT 1 FROM event_problems p WHERE p.event_id = e.id AND p.problem = ?3)) ORDER BY e.id",
      person, CourseRole::student, problem);
}

}  // namespace grader
