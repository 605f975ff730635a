#include "store/attempts.hpp"

#include <string>

#include "store/connection.hpp"

namespace grader {
namespace {

constexpr const char* unsettled_submissions =
    "SELECT id FROM submissions INDEXED BY unscored "
    "WHERE event_id = ?1 AND standing_score IS NULL AND struck = 0 UNION "
    "SELECT s.id FROM jobs CROSS JOIN submissions s ON s.id = submission_id "
    "WHERE kind = 'grade' AND event_id = ?1";

std::vector<Attempt> attempts_in(Query& rows) {
  std::vector<Attempt> attempts;
  while (rows.next()) {
    Attempt& attempt = attempts.emplace_back();
    rows.get(attempt.submission, attempt.person, attempt.problem, attempt.submitted_at,
             attempt.score);
  }
  return attempts;
}

}  // namespace

std::vector<Attempt> load_improvements(Database& database, std::optional<PersonId> of,
                                       EventId event) {
  const std::string select =
      "SELECT submission_id, user_id, problem, submitted_at, score FROM improvements "
      "WHERE event_id = ? AND ";
  Query rows = database.connection().query(select + (of ? "user_id = ?" : "? IS NULL"), event, of);
  return attempts_in(rows);
}

std::vector<Attempt> load_candidates(Database& database, const Assignment& assignment,
                                     std::optional<PersonId> of) {
  if (assignment.event.policy.counts == Counts::best)
    return load_improvements(database, of, assignment.id);
  Query rows = database.connection().query(
      fmt::format("SELECT submitted_at, user_id, problem, id, standing_score FROM submissions "
                  "INDEXED BY scored_in_event WHERE event_id = ? AND event_id > 0 "
                  "AND standing_score IS NOT NULL AND struck = 0 AND {} "
                  "ORDER BY user_id DESC, problem DESC, submitted_at DESC",
                  of ? "user_id = ?" : "? IS NULL"),
      assignment.id, of);
  const Event& event = assignment.event;
  // Nobody's own due time is earlier, so work that its author replaced by then can never count.
  const Timestamp due = event.policy.duration || !event.handed_in_drafts.empty()
                            ? Timestamp::min()
                            : window_for(event, PersonId{}).due.value_or(Timestamp::max());
  std::vector<Attempt> attempts;
  for (Attempt next; rows.next();) {
    rows.get(next.submitted_at, next.person, next.problem);
    const Attempt* later = attempts.empty() ? nullptr : &attempts.back();
    if (later != nullptr && later->person == next.person && later->submitted_at <= due &&
        next.submitted_at < later->submitted_at && later->problem == next.problem)
      continue;
    rows.get(next.submission, next.score);
    attempts.push_back(next);
  }
  return attempts;
}

std::int64_t grades_revision(Database& database, CourseId course) {
  return database.connection()
      .value<std::int64_t>(
          "SELECT score_changes + (SELECT coalesce(max(id), 0) FROM audit_log) FROM courses "
          "WHERE id = ?",
          course)
      .value_or(0);
}

void make_private(Database& database, SubmissionId id) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run("INSERT OR IGNORE INTO private_submissions VALUES (?)", id);
  transaction.commit();
}

std::vector<Attempt> load_public_attempts(Database& database, std::optional<PersonId> of) {
  // A private submission may have kept a public one from being an improvement.
  const std::string whose = of ? "user_id = ?1" : "?1 IS NULL";
  Query rows = database.connection().query(
      "WITH mixed AS MATERIALIZED (SELECT DISTINCT user_id, problem FROM private_submissions "
      "  JOIN submissions ON id = submission_id WHERE " +
          whose +
          ") "
          "SELECT submission_id, user_id, problem, submitted_at, score FROM improvements "
          "WHERE event_id = 0 AND " +
          whose +
          " AND (user_id, problem) NOT IN mixed UNION ALL "
          "SELECT id, user_id, problem, submitted_at, standing_score "
          "FROM mixed CROSS JOIN submissions USING (user_id, problem) WHERE event_id = 0 "
          "AND standing_score IS NOT NULL AND struck = 0 AND id NOT IN private_submissions",
      of);
  return attempts_in(rows);
}

std::vector<Attempt> PracticeScores::load(Database& database) {
  Connection& db = database.connection();
  const std::scoped_lock lock(mutex_);
  const Snapshot snapshot(db);
  const auto attempts_of = [&](std::optional<PersonId> user) {
    return with_private_ ? load_improvements(database, user) : load_public_attempts(database, user);
  };
  if (last_change_) {
    for (const PersonId user :
         db.values<PersonId>("SELECT user_id FROM score_changes WHERE id > ?", last_change_)) {
      by_user_[user] = attempts_of(user);
    }
  } else {
    by_user_.clear();
    for (Attempt& attempt : attempts_of(std::nullopt)) {
      by_user_[attempt.person].push_back(std::move(attempt));
    }
  }
  last_change_ = db.value<std::int64_t>("SELECT max(id) FROM score_changes").value_or(0);
  std::vector<Attempt> all;
  for (const auto& [user, own] : by_user_) all.insert(all.end(), own.begin(), own.end());
  return all;
}

int count_unsettled(Database& database, EventId event) {
  return database.connection()
      .value<int>(
          fmt::format(
              "SELECT count(*) + (SELECT count(*) FROM exam_drafts WHERE event_id = ?1) FROM ({})",
              unsettled_submissions),
          event)
      .value_or(0);
}

std::map<PersonId, bool> load_authors(Database& database, EventId event) {
  Query rows = database.connection().query(
      fmt::format("SELECT user_id, max(id IN ({})) FROM submissions "
                  "WHERE event_id = ?1 AND event_id > 0 GROUP BY user_id",
                  unsettled_submissions),
      event);
  std::map<PersonId, bool> authors;
  while (rows.next()) {
    const auto person = rows.get<PersonId>();
    authors[person] = rows.get<bool>();
  }
  for (const PersonId person : database.connection().values<PersonId>(
           "SELECT user_id FROM exam_drafts WHERE event_id = ?", event))
    authors[person] = true;
  return authors;
}

}  // namespace grader
