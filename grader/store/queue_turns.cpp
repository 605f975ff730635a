#include "store/queue_turns.hpp"

#include <algorithm>
#include <tuple>

namespace grader {
namespace {

/// Where a job stands in the queue.
struct Place {
  Priority priority = Priority::urgent;
  std::int64_t used = 0;
  JobId job = 0;
  bool operator<(const Place& other) const {
    return std::tie(priority, used, job) < std::tie(other.priority, other.used, other.job);
  }
};

std::optional<Place> place_in(Query&& row) {
  if (!row.next()) return std::nullopt;
  Place place;
  row.get(place.priority, place.used, place.job);
  return place;
}

std::optional<Place> first_place_in(Connection& db, const JobFilter& filter,
                                    const std::optional<std::string>& language,
                                    std::optional<PersonId> but_user) {
  // Neither a kind nor a problem's id, which is a folder's name, holds a slash.
  std::string except;
  for (const auto& [kind, problem] : filter.except) except += fmt::format("/{} {}/", kind, problem);
  const std::string is_due =
      " owner IS NULL AND not_before <= ?1 "
      "AND NOT instr(?2, '/' || kind || ' ' || problem || '/') ";
  const std::string is_wanted = std::string(language ? " t.language = ?3 AND" : "") +
                                " t.priority BETWEEN ?4 AND ?5 AND t.user_id IS NOT ?6 ";
  if (filter.submission) {
    return place_in(db.query(
        "SELECT priority, 0, id FROM jobs t INDEXED BY jobs_of_submission WHERE" + is_due + "AND" +
            is_wanted + "AND submission_id = ?7 ORDER BY priority, id LIMIT 1",
        db.now(), except, language, filter.first, filter.last, but_user, filter.submission));
  }
  const std::string sql = fmt::format(
      "SELECT t.priority, t.used, (SELECT id FROM jobs INDEXED BY jobs_waiting WHERE {} AND "
      "  (priority, user_id, language) = (t.priority, t.user_id, t.language) ORDER BY id LIMIT 1) "
      "  AS job FROM turns t INDEXED BY {} WHERE first_job IS NOT NULL AND {} AND job IS NOT NULL "
      "ORDER BY t.priority, t.used, t.first_job LIMIT 1",
      is_due, language ? "turns_in_language" : "turns_in_order", is_wanted);
  return place_in(db.query(sql, db.now(), except, language, filter.first, filter.last, but_user));
}

std::optional<Place> first_place(Connection& db, const JobFilter& filter,
                                 std::optional<PersonId> but_user = std::nullopt) {
  if (filter.languages.empty()) return first_place_in(db, filter, std::nullopt, but_user);
  std::optional<Place> first;
  for (const std::string& language : filter.languages) {
    const auto place = first_place_in(db, filter, language, but_user);
    if (place && (!first || *place < *first)) first = place;
  }
  return first;
}

std::optional<Place> first_place_ahead(Connection& db, JobFilter filter) {
  filter.last = Priority::urgent;
  Query row = db.query(
      "SELECT priority, user_id, used + ? - claimed_at FROM jobs CROSS JOIN turns "
      "USING (priority, user_id, language) WHERE id = ? AND owner IS NOT NULL",
      db.now(), filter.ahead_of);
  if (!row.next()) return std::nullopt;
  if (row.get<Priority>() != Priority::urgent) return first_place(db, filter);
  const auto user = row.get<PersonId>();
  const auto used = row.get<std::int64_t>();
  const auto other = first_place(db, filter, user);
  return other && other->used < used ? other : std::nullopt;
}

/// Returns the least time used by any user who has a job, or nothing if nobody has one.
std::optional<std::int64_t> least_used(Connection& db, Priority priority) {
  return db.value<std::int64_t>(
      "SELECT min(least) FROM ("
      "  SELECT min(used) AS least FROM turns INDEXED BY turns_in_order "
      "    WHERE priority = ?1 AND first_job IS NOT NULL "
      "  UNION ALL SELECT min(used_before) FROM jobs INDEXED BY jobs_running "
      "    WHERE priority = ?1 AND owner IS NOT NULL)",
      priority);
}

/// Returns the used time that still counts against the user. It shrinks by a millisecond for each
/// that they spend without a job.
std::int64_t still_owed(Connection& db, Priority priority, PersonId user) {
  return db
      .value<std::int64_t>(
          "SELECT max(used) - iif(EXISTS (SELECT 1 FROM jobs INDEXED BY jobs_of_user "
          "  WHERE priority = ?1 AND user_id = ?2), 0, max(?3 - max(charged_at), 0)) "
          "FROM turns WHERE priority = ?1 AND user_id = ?2",
          priority, user, db.now())
      .value_or(0);
}

}  // namespace

void join_turns(Connection& db, Priority priority, PersonId user, const std::string& language) {
  auto used = db.value<std::int64_t>(
      "SELECT used FROM turns WHERE priority = ? AND user_id = ? AND +first_job IS NOT NULL",
      priority, user);
  if (!used) {
    const auto least = least_used(db, priority);
    // The queue is empty, so past use has delayed nobody and is forgotten.
    if (!least) db.run("DELETE FROM turns WHERE priority = ?", priority);
    used = std::max(least.value_or(0), still_owed(db, priority, user));
    db.run("UPDATE turns SET used = ?, charged_at = ? WHERE priority = ? AND user_id = ?", used,
           db.now(), priority, user);
  }
  db.run("INSERT OR IGNORE INTO turns VALUES (?, ?, ?, ?, ?, NULL)", priority, user, language, used,
         db.now());
}

std::optional<JobId> next_job(Connection& db, const JobFilter& filter) {
  const auto place = filter.ahead_of ? first_place_ahead(db, filter) : first_place(db, filter);
  return place ? std::optional(place->job) : std::nullopt;
}

void begin_turn(Connection& db, JobId id) {
  db.run(
      "UPDATE jobs SET used_before = (SELECT max(used) FROM turns t "
      "  WHERE t.priority = jobs.priority AND t.user_id = jobs.user_id) WHERE id = ?",
      id);
  // So that users who are level take turns, even before any job has ended.
  db.run(
      "UPDATE turns SET used = used + 1 "
      "WHERE (priority, user_id) = (SELECT priority, user_id FROM jobs WHERE id = ?)",
      id);
}

void charge_turn(Connection& db, JobId id) {
  db.run(
      "UPDATE turns SET charged_at = ?2, "
      "  used = used + (SELECT max(?2 - claimed_at, 0) FROM jobs WHERE id = ?1) "
      "WHERE (priority, user_id) = (SELECT priority, user_id FROM jobs WHERE id = ?1)",
      id, db.now());
}

bool should_yield(Database& database, const Job& job, JobFilter filter) {
  filter.ahead_of = job.id;
  return next_job(database.connection(), filter).has_value();
}

}  // namespace grader
