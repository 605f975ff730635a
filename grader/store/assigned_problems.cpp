#include "store/assigned_problems.hpp"

#include "contest/course.hpp"
#include "store/connection.hpp"

namespace grader {

std::vector<StudentsAssignment> assignments_of_student(Database& database, PersonId person,
                                                       const std::optional<std::string>& problem) {
  Query rows = database.connection().query(
      "SELECT e.id, (SELECT max(due_at) FROM (SELECT due_at FROM extensions WHERE event_id = e.id "
      "  UNION ALL SELECT due_at FROM section_times WHERE event_id = e.id)) "
      "FROM members m CROSS JOIN courses c ON c.id = m.course_id "
      "CROSS JOIN events e ON e.course_id = c.id "
      "WHERE m.user_id = ?1 AND m.role = ?2 AND NOT c.archived AND (?3 IS NULL OR EXISTS ("
      "  SELECT 1 FROM event_problems p WHERE p.event_id = e.id AND p.problem = ?3)) ORDER BY e.id",
      person, CourseRole::student, problem);
  std::vector<StudentsAssignment> all;
  while (rows.next()) {
    StudentsAssignment& one = all.emplace_back();
    rows.get(one.id, one.last_extension);
  }
  return all;
}

}  // namespace grader
