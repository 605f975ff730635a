#include "store/full/marks.hpp"

#include "store/connection.hpp"

namespace grader {

void save_mark(Database& database, EventId event, PersonId person, const std::string& item,
               std::optional<double> points, const std::string& author, SubmissionId seen) {
  Connection& db = database.connection();
  if (!points) {
    db.run("DELETE FROM rubric_marks WHERE event_id = ? AND user_id = ? AND item = ?", event,
           person, item);
    return;
  }
  db.run(
      "INSERT INTO rubric_marks VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
      "  author = iif(points = excluded.points, author, excluded.author), "
      "  points = excluded.points, seen = max(seen, excluded.seen)",
      event, person, item, points, author, seen);
}

void rename_marks(Database& database, EventId event, const std::string& from,
                  const std::string& to) {
  Connection& db = database.connection();
  if (from == to) return;
  db.run("DELETE FROM rubric_marks WHERE event_id = ? AND item = ?", event, to);
  db.run("UPDATE rubric_marks SET item = ? WHERE event_id = ? AND item = ?", to, event, from);
}

std::map<PersonId, MarkingFacts> load_marking_facts(Database& database, EventId event) {
  Connection& db = database.connection();
  std::map<PersonId, MarkingFacts> facts;
  Query work = db.query(
      "SELECT user_id, max(id) FROM submissions "
      "WHERE event_id = ? AND event_id > 0 AND NOT struck GROUP BY user_id",
      event);
  while (work.next()) work.get(facts[work.get<PersonId>()].latest);
  Query marks = db.query(
      "SELECT user_id, max(seen), author FROM rubric_marks WHERE event_id = ? GROUP BY user_id",
      event);
  while (marks.next()) {
    MarkingFacts& own = facts[marks.get<PersonId>()];
    marks.get(own.seen, own.author);
  }
  return facts;
}

std::vector<MarkingVisit> list_marking_visits(Database& database, EventId event, Timestamp since) {
  Query rows = database.connection().query(
      "SELECT marker_id, name, user_id, opened_at FROM marking_visits JOIN users ON id = marker_id "
      "WHERE event_id = ? AND opened_at > ? ORDER BY opened_at",
      event, since);
  std::vector<MarkingVisit> visits;
  while (rows.next()) {
    MarkingVisit& visit = visits.emplace_back();
    rows.get(visit.marker, visit.marker_name, visit.student, visit.opened_at);
  }
  return visits;
}

void save_marking_visit(Database& database, EventId event, PersonId marker,
                        std::optional<PersonId> student, Timestamp time) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::lazy);
  db.run("DELETE FROM marking_visits WHERE event_id = ? AND marker_id = ?", event, marker);
  if (student)
    db.run("INSERT INTO marking_visits VALUES (?, ?, ?, ?)", event, marker, student, time);
  transaction.commit();
}

std::vector<UsedComment> list_used_comments(Database& database, EventId event, int limit) {
  Query rows = database.connection().query(
      "SELECT problem, text, count(*) FROM submissions s JOIN comments c ON submission_id = s.id "
      "WHERE event_id = ? AND event_id > 0 GROUP BY problem, text "
      "ORDER BY count(*) DESC, max(c.id) DESC LIMIT ?",
      event, limit);
  std::vector<UsedComment> comments;
  while (rows.next()) {
    UsedComment& comment = comments.emplace_back();
    rows.get(comment.problem, comment.text, comment.uses);
  }
  return comments;
}

}  // namespace grader
