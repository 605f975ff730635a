#include "store/downloads.hpp"

#include <string_view>

#include "model/codec.hpp"
#include "store/identities.hpp"
#include "store/rows.hpp"
#include "store/submissions.hpp"

namespace grader {
namespace {

using WorkState = lms::StoredWork::State;

std::vector<lms::StoredWork> read_download_work(Database& database, std::string_view condition,
                                                const auto&... values) {
  Query rows = database.connection().query(
      fmt::format("SELECT packed, w.id, digest, member, state, coalesce(name, ''), user_id "
                  "FROM download_work w LEFT JOIN users u ON u.id = user_id WHERE {} ORDER BY w.id",
                  condition),
      values...);
  std::vector<lms::StoredWork> all;
  while (rows.next()) {
    const auto packed = rows.get<std::optional<std::string>>();
    auto& work = all.emplace_back(packed ? unpack<lms::StoredWork>(*packed)
                                         : lms::StoredWork{.by_hand = true});
    rows.get(work.id, work.digest, work.member, work.state, work.user, work.person);
  }
  return all;
}

}  // namespace

std::optional<lms::DownloadReport> load_download(Database& database, EventId event) {
  const auto packed = database.connection().value<std::string>(
      "SELECT packed FROM downloads WHERE event_id = ?", event);
  return packed ? std::optional(unpack<lms::DownloadReport>(*packed)) : std::nullopt;
}

void save_download(Database& database, EventId event, const lms::DownloadReport& report) {
  database.connection().run("REPLACE INTO downloads VALUES (?, ?)", event, pack(report));
}

std::vector<lms::StoredWork> list_download_work(Database& database, EventId event) {
  return read_download_work(database, "event_id = ?", event);
}

std::vector<lms::StoredWork> list_unplaced(Database& database, EventId event) {
  return read_download_work(database, "event_id = ? AND state = ?", event, WorkState::waiting);
}

std::vector<lms::StoredWork> list_placed_elsewhere(Database& database,
                                                   const Assignment& assignment) {
  return read_download_work(database,
                            "event_id IN (SELECT id FROM events WHERE course_id = ? AND id != ?) "
                            "AND state = ? AND by_hand",
                            assignment.course.id, assignment.id, WorkState::placed);
}

void save_download_work(Database& database, EventId event, lms::StoredWork& work) {
  work.id = database.connection().insert(
      "REPLACE INTO download_work VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)", work.id, event,
      work.digest, work.member, work.state, work.by_hand, work.person, pack(work));
}

void delete_download_work(Database& database, std::int64_t id) {
  database.connection().run("DELETE FROM download_work WHERE id = ?", id);
}

std::vector<WorkCopy> list_work_copies(Database& database, EventId event) {
  Query rows = database.connection().query(
      "SELECT id, work_digest, user_id, problem, submitted_at, struck, "
      "  (SELECT count(*) FROM comments WHERE submission_id = s.id) + "
      "  (SELECT count(*) FROM rubric_marks m JOIN users u ON u.id = m.user_id "
      "   WHERE m.user_id = s.user_id AND stand_in_for IS NOT NULL) "
      "FROM submissions s WHERE event_id = ? AND event_id > 0 AND work_digest IS NOT NULL "
      "ORDER BY id",
      event);
  std::vector<WorkCopy> copies;
  while (rows.next()) {
    WorkCopy& copy = copies.emplace_back();
    rows.get(copy.id, copy.digest, copy.person, copy.problem, copy.at, copy.struck, copy.comments);
  }
  return copies;
}

void correct_work_copy(Database& database, const WorkCopy& copy) {
  Connection& db = database.connection();
  db.run(
      "UPDATE OR IGNORE adjustments SET user_id = ?2 WHERE (event_id, user_id, problem) IN "
      "(SELECT event_id, user_id, problem FROM submissions s JOIN users u ON u.id = user_id "
      " WHERE s.id = ?1 AND stand_in_for IS NOT NULL)",
      copy.id, copy.person);
  db.run(
      "UPDATE OR IGNORE rubric_marks SET user_id = ?2 WHERE (event_id, user_id) IN "
      "(SELECT event_id, user_id FROM submissions s JOIN users u ON u.id = user_id "
      " WHERE s.id = ?1 AND stand_in_for IS NOT NULL)",
      copy.id, copy.person);
  // The trigger that keeps `improvements` acts when a submission is struck or put back.
  set_struck(database, copy.id, true);
  db.run("UPDATE submissions SET work_digest = ?, user_id = ?, submitted_at = ? WHERE id = ?",
         copy.digest, copy.person, copy.at, copy.id);
  set_struck(database, copy.id, copy.struck);
}

void forget_lms_id(Database& database, CourseId course, const std::string& id, PersonId person) {
  database.connection().run(
      "DELETE FROM lms_ids WHERE course_id = ? AND lms_id = ? AND user_id = ?", course, id, person);
}

PersonId find_or_add_stand_in(Database& database, EventId event, const lms::Identity& participant) {
  Connection& db = database.connection();
  // No name has a key with a line end.
  const std::string key = fmt::format("\n{} {}", event, participant.id);
  if (const auto known = db.value<PersonId>("SELECT id FROM users WHERE name_key = ?", key))
    return *known;
  return PersonId{db.insert(
      "INSERT INTO users (id, name, name_key, created_at, stand_in_for) VALUES (?, ?, ?, ?, ?)",
      next_id(db, "users"), participant.shown(), key, db.now(), event)};
}

void delete_idle_stand_ins(Database& database, EventId event) {
  for (const PersonId idle : database.connection().values<PersonId>(
           "SELECT id FROM users u WHERE stand_in_for = ?1 "
           "AND NOT EXISTS (SELECT 1 FROM download_work WHERE user_id = u.id) "
           "AND NOT (EXISTS (SELECT 1 FROM rubric_marks WHERE user_id = u.id) "
           "  AND EXISTS (SELECT 1 FROM download_work WHERE event_id = ?1 AND state = 0))",
           event)) {
    delete_user(database, load_user(database, idle));
  }
}

}  // namespace grader
