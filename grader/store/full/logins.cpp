#include "store/full/logins.hpp"

#include "contest/course.hpp"
#include "store/connection.hpp"
#include "store/user_name.hpp"

namespace grader {

std::optional<PersonId> person_of_login(Database& database, const Login& login) {
  return database.connection().value<PersonId>(
      "SELECT user_id FROM logins WHERE issuer = ? AND subject = ?", login.issuer, login.subject);
}

std::vector<Login> logins_of(Database& database, PersonId person) {
  Query rows = database.connection().query(
      "SELECT issuer, subject, verified_email FROM logins WHERE user_id = ? ORDER BY 1, 2", person);
  std::vector<Login> logins;
  while (rows.next()) {
    Login& login = logins.emplace_back();
    rows.get(login.issuer, login.subject, login.verified_email);
  }
  return logins;
}

void add_login(Database& database, const Login& login, PersonId person, bool is_claimed) {
  database.connection().run("INSERT INTO logins VALUES (?, ?, ?, ?, ?)", login.issuer,
                            login.subject, person, login.verified_email, is_claimed);
}

bool end_listed_password(Database& database, const Login& login) {
  Connection& db = database.connection();
  const auto person =
      db.value<PersonId>("SELECT user_id FROM logins WHERE issuer = ? AND subject = ? AND claimed",
                         login.issuer, login.subject);
  if (!person) return false;
  Transaction transaction(db, Durability::durable);
  db.run("UPDATE logins SET claimed = 0 WHERE user_id = ?", person);
  const bool ended = db.run(
                         "UPDATE users SET password_hash = NULL "
                         "WHERE id = ? AND made_in != 0 AND password_hash IS NOT NULL",
                         person) > 0;
  if (ended) db.run("DELETE FROM secrets WHERE user_id = ?", person);
  transaction.commit();
  return ended;
}

void mark_self_described(Database& database, PersonId person) {
  database.connection().run("UPDATE users SET self_described = 1 WHERE id = ?", person);
}

void fill_in_identity(Database& database, CourseId course, PersonId person,
                      const std::string& full_name, const std::string& email) {
  if (full_name.empty()) return;
  Connection& db = database.connection();
  db.run(
      "UPDATE users SET full_name = ?, email = iif(email = '', ?, email) "
      "WHERE id = ? AND self_described AND full_name = ''",
      full_name, email, person);
  db.run(
      "UPDATE members SET known_name = ?, known_email = iif(known_email = '', ?, known_email) "
      "WHERE course_id = ? AND user_id = ? AND known_name = ''",
      full_name, email, course, person);
}

void delete_logins(Database& database, PersonId person) {
  database.connection().run("DELETE FROM logins WHERE user_id = ?", person);
  // The rows stay, so that the grades sent are corrected if the subject gets another account.
  database.connection().run("UPDATE link_members SET role = NULL WHERE user_id = ?", person);
  database.connection().run("DELETE FROM secrets WHERE user_id = ? AND kind = 'session'", person);
}

std::vector<PersonId> people_with_email(Database& database, const std::string& email) {
  if (email.empty()) return {};
  return database.connection().values<PersonId>(
      "SELECT id FROM users WHERE email = ? COLLATE NOCASE AND stand_in_for IS NULL", email);
}

std::vector<PersonId> people_called(Database& database, const std::string& name) {
  if (name.empty()) return {};
  return database.connection().values<PersonId>(
      "SELECT id FROM users WHERE (name_key = ? OR full_name = ? COLLATE NOCASE) "
      "  AND +stand_in_for IS NULL",
      user_name_key(name), name);
}

std::vector<PersonId> members_with_id(Database& database, CourseId course, const std::string& id) {
  if (id.empty()) return {};
  return database.connection().values<PersonId>(
      "SELECT user_id FROM members WHERE course_id = ?1 AND (external_id = ?2 OR user_id IN "
      "  (SELECT user_id FROM lms_ids WHERE course_id = ?1 AND lms_id = ?2))",
      course, id);
}

bool is_only_of_course(Database& database, CourseId course, PersonId person) {
  return database.connection().exists(
      "SELECT 1 FROM users JOIN members ON user_id = id AND course_id = made_in "
      "WHERE id = ?1 AND made_in = ?2 AND role = ?3 AND NOT admin "
      "  AND NOT EXISTS (SELECT 1 FROM members WHERE user_id = ?1 AND course_id != ?2) "
      "  AND NOT EXISTS (SELECT 1 FROM event_members WHERE user_id = ?1 AND team_id IS NULL) "
      "  AND NOT EXISTS (SELECT 1 FROM problem_grants WHERE user_id = ?1)",
      person, course, CourseRole::student);
}

}  // namespace grader
