#include "store/exams.hpp"

#include "contest/course.hpp"
#include "model/codec.hpp"
#include "store/connection.hpp"

namespace grader {

void read_exam_rows(Database& database, EventId id, std::optional<PersonId> only, Event& event) {
  Connection& db = database.connection();
  if (event.policy.counts == Counts::last || event.policy.duration) {
    const auto ids = only
                         ? db.values<std::int64_t>(
                               "SELECT submission_id FROM submissions s INDEXED BY by_user CROSS "
                               "JOIN collected_drafts "
                               "ON submission_id = s.id WHERE s.event_id = ? AND user_id = ?",
                               id, only)
                         : db.values<std::int64_t>(
                               "SELECT submission_id FROM collected_drafts WHERE event_id = ?", id);
    event.handed_in_drafts.insert(ids.begin(), ids.end());
  }
  if (!event.policy.duration) return;
  const std::string select =
      "SELECT user_id, started_at, finished_at, factor, extra FROM sittings WHERE event_id = ? ";
  Query rows = db.query(select + (only ? "AND user_id = ?" : "AND ? IS NULL"), id, only);
  while (rows.next()) {
    Sitting& sitting = event.sittings[rows.get<PersonId>()];
    rows.get(sitting.started, sitting.finished, sitting.time_factor, sitting.extra);
  }
}

std::vector<EventId> unfinished_exams(Database& database, PersonId student, Timestamp now) {
  Query rows = database.connection().query(
      "SELECT e.id, started_at, factor, extra, policy FROM sittings s "
      "CROSS JOIN events e ON e.id = s.event_id CROSS JOIN courses c ON c.id = e.course_id "
      "CROSS JOIN members m ON m.course_id = c.id AND m.user_id = s.user_id "
      "WHERE s.user_id = ? AND finished_at IS NULL AND m.role = ? AND NOT c.archived "
      "ORDER BY started_at",
      student, CourseRole::student);
  std::vector<EventId> exams;
  while (rows.next()) {
    Event event;
    Sitting& sitting = event.sittings[student];
    const auto id = rows.get<EventId>();
    rows.get(sitting.started, sitting.time_factor, sitting.extra);
    event.policy = unpack<Policy>(rows.get<std::string>());
    if (event.policy.duration && !window_for(event, student).is_late(now)) exams.push_back(id);
  }
  return exams;
}

std::optional<Timestamp> latest_own_due_time(Database& database, EventId id) {
  return database.connection().value<Timestamp>(
      "SELECT max(due_at) FROM (SELECT due_at FROM extensions WHERE event_id = ?1 "
      "UNION ALL SELECT due_at FROM section_times WHERE event_id = ?1)",
      id);
}

Duration longest_added_time(Database& database, EventId exam, Duration duration) {
  return database.connection()
      .value<Duration>(
          "SELECT CAST(max((factor - 1) * ? + extra) AS INTEGER) FROM sittings WHERE event_id = ?",
          duration, exam)
      .value_or(Duration());
}

void save_exam_draft(Database& database, EventId exam, PersonId student, const std::string& problem,
                     const SavedDraft& draft) {
  database.connection().run("REPLACE INTO exam_drafts VALUES (?, ?, ?, ?, ?, ?, ?)", exam, student,
                            problem, draft.saved_at, draft.language, draft.has_files, draft.text);
}

}  // namespace grader
