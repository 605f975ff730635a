#include "store/class_accounts.hpp"

#include <algorithm>

#include "store/rows.hpp"

namespace grader {

std::vector<lms::Account> load_accounts(Database& database, CourseId course) {
  Connection& db = database.connection();
  const Snapshot snapshot(db);
  std::vector<lms::Account> accounts;
  Query rows = db.query(
      "SELECT id, name, full_name, email, coalesce(m.external_id, f.external_id, ''), "
      "  password_hash IS NOT NULL OR EXISTS (SELECT 1 FROM logins WHERE user_id = id), "
      "  role IS NOT NULL, role IS ?2, "
      "  admin OR EXISTS (SELECT 1 FROM members WHERE user_id = id AND course_id != ?1) "
      "    OR EXISTS (SELECT 1 FROM event_members WHERE user_id = id AND team_id IS NULL), "
      "  made_in = ?1, f.user_id IS NOT NULL AND role IS NULL, self_described, "
      "  email != '' AND EXISTS (SELECT 1 FROM logins "
      "    WHERE user_id = id AND verified_email = email COLLATE NOCASE) "
      "FROM users LEFT JOIN members m ON m.user_id = id AND m.course_id = ?1 "
      "  LEFT JOIN former_members f ON f.user_id = id AND f.course_id = ?1 "
      "WHERE stand_in_for IS NULL ORDER BY id",
      course, CourseRole::student);
  while (rows.next()) {
    lms::Account& account = accounts.emplace_back();
    rows.get(account.key, account.user, account.full_name, account.email, account.lms_id,
             account.has_password, account.is_member, account.is_student, account.belongs_elsewhere,
             account.made_here, account.has_left, account.is_self_described,
             account.email_is_verified);
  }
  // Former names and addresses, which lms::former_id() makes, are stored under no course and hold
  // in every one.
  Query ids = db.query(
      "SELECT user_id, lms_id FROM lms_ids "
      "WHERE course_id = ? OR (course_id = ? AND lms_id GLOB 'former *')",
      course, no_course);
  while (ids.next()) {
    const auto person = ids.get<PersonId>();
    lms::Account& account = *std::ranges::lower_bound(accounts, person, {}, &lms::Account::key);
    const std::string& id = account.other_ids.emplace_back(ids.get<std::string>());
    if (course == no_course && account.lms_id.empty() && !id.starts_with("former ")) {
      account.lms_id = id;
    }
  }
  return accounts;
}

PersonId add_listed_user(Database& database, const std::string& name, CourseId made_in) {
  Connection& db = database.connection();
  if (user_id_of(db, name)) throw InputError("the user \"{}\" exists already", name);
  const PersonId person = find_or_make_user(db, name);
  db.run("UPDATE users SET made_in = ? WHERE id = ?", made_in, person);
  return person;
}

void save_identity(Database& database, PersonId person, const std::string& full_name,
                   const std::string& email) {
  database.connection().run("UPDATE users SET full_name = ?, email = ? WHERE id = ?", full_name,
                            email, person);
}

void remember_lms_id(Database& database, CourseId course, const std::string& id, PersonId person) {
  if (id.empty()) return;
  Connection& db = database.connection();
  if (course != no_course)
    db.run("DELETE FROM lms_ids WHERE course_id = ? AND lms_id = ?", course, id);
  db.run("INSERT OR IGNORE INTO lms_ids VALUES (?, ?, ?)", course, id, person);
}

}  // namespace grader
