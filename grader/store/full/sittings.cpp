#include "store/full/sittings.hpp"

#include "store/connection.hpp"

namespace grader {

void save_sitting(Database& database, EventId exam, PersonId student,
                  const std::optional<Sitting>& sitting) {
  Connection& db = database.connection();
  if (!sitting) {
    db.run("DELETE FROM sittings WHERE event_id = ? AND user_id = ?", exam, student);
    db.run("DELETE FROM exam_drafts WHERE event_id = ? AND user_id = ?", exam, student);
    return;
  }
  db.run("REPLACE INTO sittings VALUES (?, ?, ?, ?, ?, ?)", exam, student, sitting->started,
         sitting->finished, sitting->time_factor, sitting->extra);
}

std::map<PersonId, double> load_accommodations(Database& database, CourseId course) {
  Query rows = database.connection().query(
      "SELECT user_id, factor FROM accommodations WHERE course_id = ?", course);
  std::map<PersonId, double> factors;
  while (rows.next()) rows.get(factors[rows.get<PersonId>()]);
  return factors;
}

void save_accommodation(Database& database, CourseId course, PersonId student, double factor) {
  Connection& db = database.connection();
  db.run("DELETE FROM accommodations WHERE course_id = ? AND user_id = ?", course, student);
  if (factor > 1) db.run("INSERT INTO accommodations VALUES (?, ?, ?)", course, student, factor);
}

std::vector<ExamDraftKey> list_exam_drafts(Database& database) {
  Query rows = database.connection().query(
      "SELECT event_id, user_id, problem FROM exam_drafts ORDER BY event_id, user_id, problem");
  std::vector<ExamDraftKey> keys;
  while (rows.next()) {
    ExamDraftKey& key = keys.emplace_back();
    rows.get(key.exam, key.student, key.problem);
  }
  return keys;
}

std::optional<SavedDraft> take_exam_draft(Database& database, const ExamDraftKey& key) {
  Connection& db = database.connection();
  const std::string rest = " FROM exam_drafts WHERE event_id = ? AND user_id = ? AND problem = ?";
  std::optional<SavedDraft> draft;
  if (Query row = db.query("SELECT saved_at, language, has_files, text" + rest, key.exam,
                           key.student, key.problem);
      row.next()) {
    SavedDraft& found = draft.emplace();
    row.get(found.saved_at, found.language, found.has_files, found.text);
  }
  db.run("DELETE" + rest, key.exam, key.student, key.problem);
  return draft;
}

void note_collected(Database& database, EventId exam, SubmissionId id) {
  database.connection().run("INSERT INTO collected_drafts VALUES (?, ?)", id, exam);
}

}  // namespace grader
