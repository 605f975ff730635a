#include "store/identities.hpp"

#include <string_view>
#include <vector>

#include "store/contest_rows.hpp"
#include "store/rows.hpp"
#include "store/submissions.hpp"
#include "store/user_name.hpp"

namespace grader {
namespace {

struct ForeignKey {
  std::string table;
  std::string column;
};

std::vector<ForeignKey> foreign_keys_to(Connection& db, const std::string& table) {
  Query rows = db.query(
      "SELECT t.name, k.\"from\" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k "
      "WHERE t.type = 'table' AND k.\"table\" = ?",
      table);
  std::vector<ForeignKey> keys;
  while (rows.next()) {
    ForeignKey& key = keys.emplace_back();
    rows.get(key.table, key.column);
  }
  return keys;
}

/// Deletes the rows of `table` whose ids the query `ids` gives for `owner`, and what refers to
/// them. A submission and its result refer to each other, so keys are checked only at the end.
void delete_rows(Connection& db, const std::string& table, std::string_view ids, auto owner) {
  db.execute("PRAGMA defer_foreign_keys = ON");
  db.run(fmt::format("REPLACE INTO used_ids VALUES ('{}', ?)", table), next_id(db, table) - 1);
  for (const auto& [child, column] : foreign_keys_to(db, table)) {
    if (child == "submissions") continue;
    db.run(fmt::format("DELETE FROM {} WHERE {} IN ({})", child, column, ids), owner);
  }
  db.run(fmt::format("DELETE FROM {} WHERE id IN ({})", table, ids), owner);
}

void check_points_agree(Connection& db, const User& from, const User& into) {
  const auto place = db.value<std::string>(
      "SELECT a.problem || ' in ' || e.name FROM adjustments a JOIN adjustments b "
      "  USING (event_id, problem) JOIN events e ON e.id = event_id "
      "WHERE a.user_id = ? AND b.user_id = ? AND a.points != b.points",
      from.id, into.id);
  if (place) {
    throw InputError("{} and {} have different points by hand for {}; take one of them back first",
                     from.name, into.name, *place);
  }
}

void check_coursework_agrees(Connection& db, const User& from, const User& into) {
  const auto refuse_if = [&](const std::string& table, const std::string& clash, const char* what) {
    const auto place =
        db.value<std::string>(fmt::format("SELECT e.name FROM {0} a JOIN {0} b USING (event_id) "
                                          "JOIN event_refs e ON e.id = event_id "
                                          "WHERE a.user_id = ? AND b.user_id = ? AND {1}",
                                          table, clash),
                              from.id, into.id);
    if (place) throw InputError("in {}, {} and {} {} first", *place, from.name, into.name, what);
  };
  refuse_if("event_members", "a.team_id != b.team_id", "are in different teams; take one out");
  refuse_if("sittings", "TRUE", "have each started the exam; reset one of the sittings");
  const auto item = db.value<std::string>(
      "SELECT item || ' in ' || e.name FROM rubric_marks a JOIN rubric_marks b "
      "  USING (event_id, item) JOIN events e ON e.id = event_id "
      "WHERE a.user_id = ? AND b.user_id = ? AND a.points != b.points",
      from.id, into.id);
  if (item) {
    throw InputError("{} and {} have different marks for {}; take one of them back first",
                     from.name, into.name, *item);
  }
}

/// Fills in what `into` lacks from `from`. Unless one course made both, no course may set its
/// password afterwards.
void combine_details(Connection& db, PersonId from, PersonId into) {
  for (const char* sql : {
           "UPDATE users AS u SET made_in = iif(u.made_in = f.made_in, u.made_in, 0), "
           "  full_name = iif(u.full_name = '', f.full_name, u.full_name), "
           "  email = iif(u.email = '', f.email, u.email), "
           "  self_described = u.self_described OR (f.self_described AND u.email = ''), "
           "  password_hash = coalesce(u.password_hash, f.password_hash) "
           "FROM users f WHERE f.id = ?1 AND u.id = ?2",
           "INSERT OR IGNORE INTO lms_ids SELECT course_id, external_id, ?2 FROM members "
           "WHERE user_id = ?1 AND external_id != ''",
           "UPDATE members AS m SET external_id = f.external_id FROM members f "
           "WHERE f.user_id = ?1 AND m.user_id = ?2 AND f.course_id = m.course_id "
           "  AND m.external_id = ''",
           "UPDATE accommodations AS a SET factor = max(a.factor, f.factor) FROM accommodations f "
           "WHERE f.user_id = ?1 AND a.user_id = ?2 AND f.course_id = a.course_id",
           "UPDATE extensions AS e SET due_at = max(e.due_at, f.due_at), "
           "  closes_at = coalesce(max(e.closes_at, f.closes_at), e.closes_at, f.closes_at) "
           "FROM extensions f "
           "WHERE f.user_id = ?1 AND e.user_id = ?2 AND f.event_id = e.event_id",
       }) {
    db.run(sql, from, into);
  }
}

void rename_author(Connection& db, const std::string& from, const std::string& to) {
  for (const char* table : {"comments", "rubric_marks", "regrades"})
    db.run(fmt::format("UPDATE {} SET author = ? WHERE author = ?", table), to, from);
}

/// The trigger that keeps `improvements` acts when a submission is struck or put back.
void rebuild_improvements(Connection& db, PersonId user) {
  for (int flip = 0; flip < 2; ++flip) {
    db.run(
        "UPDATE submissions SET struck = NOT struck WHERE id IN "
        "(SELECT min(id) FROM submissions WHERE user_id = ? GROUP BY problem, event_id)",
        user);
  }
}

}  // namespace

std::int64_t count_submissions_of(Database& database, const User& user) {
  return database.connection()
      .value<std::int64_t>("SELECT count(*) FROM submissions WHERE user_id = ?", user.id)
      .value_or(0);
}

void rename_user(Database& database, const User& user, const std::string& name) {
  Connection& db = database.connection();
  const std::string checked = checked_user_name(name);
  Transaction transaction(db, Durability::durable);
  if (user_id_of(db, name).value_or(user.id) != user.id) {
    throw InputError("the user \"{}\" exists already; if they are one person, merge them", checked);
  }
  db.run("UPDATE users SET name = ?, name_key = ? WHERE id = ?", checked, user_name_key(name),
         user.id);
  rename_author(db, user.name, checked);
  note_user_change(db);
  transaction.commit();
}

void merge_users(Database& database, const User& from, const User& into) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  check_points_agree(db, from, into);
  check_teams_agree(db, from.id, into.id);
  check_coursework_agrees(db, from, into);
  combine_details(db, from.id, into.id);
  std::vector<ForeignKey> keys = foreign_keys_to(db, "users");
  // Jobs keep the old id, under which they hold their turn in the queue.
  for (const char* table : {"submission_keys", "problem_versions", "activity", "time_spent"})
    keys.push_back({table, "user_id"});
  for (const auto& [table, column] : keys) {
    // Sessions and tokens end with the account.
    if (table == "secrets") continue;
    db.run(fmt::format("UPDATE OR IGNORE {0} SET {1} = ?2 WHERE {1} = ?1", table, column), from.id,
           into.id);
  }
  rename_author(db, from.name, into.name);
  delete_user(database, from);
  rebuild_improvements(db, into.id);
  transaction.commit();
}

void delete_user(Database& database, const User& user) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  const std::string submissions = "SELECT id FROM submissions WHERE user_id = ?1";
  delete_rows(db, "results", "SELECT id FROM results WHERE submission_id IN (" + submissions + ")",
              user.id);
  db.run(
      "DELETE FROM improvements WHERE user_id = ?1 AND event_id IN "
      "(SELECT 0 UNION SELECT id FROM events)",
      user.id);
  delete_rows(db, "submissions", submissions, user.id);
  delete_rows(db, "users", "?1", user.id);
  note_user_change(db);
  transaction.commit();
}

void delete_submission(Database& database, SubmissionId id) {
  // This takes it out of `improvements`.
  set_struck(database, id, true);
  Connection& db = database.connection();
  delete_rows(db, "results", "SELECT id FROM results WHERE submission_id = ?1", id);
  delete_rows(db, "submissions", "?1", id);
}

}  // namespace grader
