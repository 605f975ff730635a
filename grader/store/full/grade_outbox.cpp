#include "store/full/grade_outbox.hpp"

#include <chrono>

#include "store/connection.hpp"

namespace grader {
namespace {

const std::string outbox_tables =
    "FROM grade_outbox o JOIN grade_columns g ON g.id = column_id "
    "JOIN link_members m ON m.id = member_id JOIN course_links l ON l.id = g.link_id ";
const std::string select_outgoing =
    "SELECT column_id, member_id, points, max_points, due_at, tries, error, arrived_at, url, "
    "subject " +
    outbox_tables;
/// A platform refuses grades for anyone else.
const std::string is_still_student =
    "m.role = 0 AND EXISTS (SELECT 1 FROM members "
    "  WHERE course_id = l.course_id AND user_id = m.user_id AND role = 0) ";

std::vector<OutgoingGrade> outgoing_from(Query& rows) {
  std::vector<OutgoingGrade> grades;
  while (rows.next()) {
    OutgoingGrade& one = grades.emplace_back();
    rows.get(one.column, one.member, one.points, one.max_points, one.due_at, one.tries, one.error,
             one.arrived_at, one.url, one.subject);
  }
  return grades;
}

}  // namespace

std::vector<GradeColumn> list_grade_columns(Database& database, LinkId link) {
  Query rows = database.connection().query(
      "SELECT id, url, event_id, listed_as FROM grade_columns WHERE link_id = ? ORDER BY id", link);
  std::vector<GradeColumn> columns;
  while (rows.next()) {
    GradeColumn& column = columns.emplace_back();
    rows.get(column.id, column.url, column.assignment, column.listed_as);
  }
  return columns;
}

void save_grade_column(Database& database, LinkId link, const std::string& url,
                       EventId assignment) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run(
      "UPDATE grade_outbox SET points = NULL, changed_at = ?1, due_at = ?1, tries = 0 "
      "WHERE points IS NOT NULL AND column_id IN "
      "  (SELECT id FROM grade_columns WHERE link_id = ?2 AND url = ?3 AND event_id != ?4)",
      db.now(), link, url, assignment);
  db.run(
      "INSERT INTO grade_columns (link_id, url, event_id) VALUES (?1, ?2, ?3) "
      "ON CONFLICT DO UPDATE SET event_id = ?3",
      link, url, assignment);
  transaction.commit();
}

void note_column_listed(Database& database, LinkId link, const std::string& url,
                        const std::string& name) {
  database.connection().run("UPDATE grade_columns SET listed_as = ? WHERE link_id = ? AND url = ?",
                            name, link, url);
}

void delete_grade_column(Database& database, ColumnId id) {
  database.connection().run("DELETE FROM grade_columns WHERE id = ?", id);
}

std::vector<OutgoingGrade> list_outgoing_grades(Database& database, ColumnId column) {
  Query rows = database.connection().query(select_outgoing + "WHERE column_id = ?", column);
  return outgoing_from(rows);
}

void queue_grade(Database& database, ColumnId column, LinkMemberId member,
                 std::optional<double> points, double max_points) {
  Connection& db = database.connection();
  db.run(
      "INSERT INTO grade_outbox (column_id, member_id, points, max_points, changed_at, due_at) "
      "VALUES (?1, ?2, ?3, ?4, ?5, ?5) ON CONFLICT DO UPDATE SET points = ?3, max_points = ?4, "
      "  changed_at = iif(due_at IS NULL, ?5, changed_at), due_at = ?5, tries = 0",
      column, member, points, max_points, db.now());
}

void queue_grades_again(Database& database, CourseId course, bool arrived_too) {
  Connection& db = database.connection();
  db.run(
      "UPDATE grade_outbox SET changed_at = iif(due_at IS NULL, ?1, changed_at), due_at = ?1, "
      "  tries = 0 "
      "WHERE (?2 OR due_at IS NOT NULL) AND column_id IN (SELECT g.id FROM grade_columns g "
      "  JOIN course_links l ON l.id = link_id WHERE course_id = ?3)",
      db.now(), arrived_too, course);
}

std::vector<OutgoingGrade> due_grades(Database& database, PlatformId platform, int limit) {
  Connection& db = database.connection();
  // Nobody mends what a platform refuses in an archived course.
  Query rows =
      db.query(select_outgoing + "WHERE due_at <= ? AND platform_id = ? AND " + is_still_student +
                   "AND (tries < 100 OR l.course_id IN "
                   "  (SELECT id FROM courses WHERE NOT archived)) "
                   "ORDER BY tries, due_at LIMIT ?",
               db.now(), platform, limit);
  return outgoing_from(rows);
}

void note_grade_arrived(Database& database, const OutgoingGrade& grade) {
  Connection& db = database.connection();
  // If a power cut undoes this, the grade is only sent once more.
  Transaction transaction(db, Durability::lazy);
  db.run(
      "UPDATE grade_outbox SET due_at = NULL, tries = 0, error = '', arrived_at = ? "
      "WHERE column_id = ? AND member_id = ? AND points IS ? AND max_points = ?",
      db.now(), grade.column, grade.member, grade.points, grade.max_points);
  transaction.commit();
}

void note_grade_failed(Database& database, const OutgoingGrade& grade, const std::string& error,
                       Duration wait) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::lazy);
  db.run(
      "UPDATE grade_outbox SET due_at = ?, tries = tries + 1, error = ? "
      "WHERE column_id = ? AND member_id = ?",
      db.now() + std::chrono::duration_cast<Timestamp::duration>(wait), error, grade.column,
      grade.member);
  transaction.commit();
}

int count_stuck_grades(Database& database, CourseId course) {
  Connection& db = database.connection();
  const Timestamp since = db.now() - std::chrono::minutes(5);
  return db
      .value<int>("SELECT count(*) " + outbox_tables +
                      "WHERE due_at IS NOT NULL AND o.changed_at < ? AND l.course_id = ? AND " +
                      is_still_student,
                  since, course)
      .value_or(0);
}

std::int64_t data_version(Database& database) {
  return database.connection().value<std::int64_t>("PRAGMA data_version").value_or(0);
}

}  // namespace grader
