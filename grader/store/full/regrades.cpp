#include "store/full/regrades.hpp"

#include "store/connection.hpp"

namespace grader {
namespace {

std::vector<Regrade> read_regrades(Database& database, const std::string& condition,
                                   const auto&... values) {
  Query rows = database.connection().query(
      "SELECT r.id, e.id, e.course_id, e.name, r.user_id, u.name, comment_id, c.submission_id, "
      "  comment_text, r.text, asked_at, answer, r.author, answered_at "
      "FROM regrades r JOIN event_refs e ON e.id = r.event_id JOIN users u ON u.id = r.user_id "
      "LEFT JOIN comments c ON c.id = comment_id WHERE " +
          condition + " ORDER BY r.id",
      values...);
  std::vector<Regrade> all;
  while (rows.next()) {
    Regrade& one = all.emplace_back();
    rows.get(one.id, one.event, one.person, one.user, one.comment, one.submission, one.comment_text,
             one.text, one.asked_at, one.answer, one.answered_by, one.answered_at);
  }
  return all;
}

}  // namespace

bool any_regrade_in(Database& database, CourseId course) {
  return database.connection().exists(
      "SELECT 1 FROM events e JOIN regrades ON event_id = e.id WHERE course_id = ?", course);
}

std::vector<Regrade> list_regrades(Database& database, CourseId course) {
  return read_regrades(database, "e.course_id = ?", course);
}

std::vector<Regrade> list_regrades(Database& database, EventId event, PersonId person) {
  return read_regrades(database, "r.event_id = ? AND r.user_id = ?", event, person);
}

std::optional<Regrade> load_regrade(Database& database, std::int64_t id) {
  const std::vector<Regrade> found = read_regrades(database, "r.id = ?", id);
  if (found.empty()) return std::nullopt;
  return found.front();
}

std::int64_t add_regrade(Database& database, const Regrade& request) {
  return database.connection().insert(
      "INSERT INTO regrades (event_id, user_id, comment_id, comment_text, text, asked_at) "
      "VALUES (?, ?, ?, ?, ?, ?)",
      request.event.id, request.person, request.comment, request.comment_text, request.text,
      request.asked_at);
}

void save_regrade_answer(Database& database, const Regrade& request) {
  database.connection().run(
      "UPDATE regrades SET answer = ?, author = ?, answered_at = ? WHERE id = ?", request.answer,
      request.answered_by, request.answered_at, request.id);
}

std::optional<SubmissionId> submission_with_comment(Database& database, std::int64_t comment) {
  return database.connection().value<SubmissionId>(
      "SELECT submission_id FROM comments WHERE id = ?", comment);
}

}  // namespace grader
