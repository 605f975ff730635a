#include "store/courses.hpp"

#include "base/time.hpp"
#include "model/codec.hpp"
#include "store/connection.hpp"

namespace grader {
namespace {

const std::string select_courses =
    "SELECT id, name, title, archived, time_zone, zoned_at, rules FROM courses ";
const std::string select_members =
    "SELECT id, name, coalesce(known_name, full_name) AS shown_name, coalesce(known_email, email), "
    "external_id, role, disabled, known_name IS NOT NULL "
    "  AND (full_name NOT IN ('', name, known_name) OR email NOT IN ('', known_email)) "
    "FROM members JOIN users ON id = user_id WHERE course_id = ? ";

Course course_from(Query& row) {
  Course course;
  row.get(course.id, course.name, course.title, course.archived, course.calendar.zone,
          course.calendar.since);
  course.rules = unpack<CourseRules>(row.get<std::string>());
  return course;
}

Member member_from(Query& row) {
  Member member;
  row.get(member.id, member.user, member.full_name, member.email, member.external_id, member.role,
          member.disabled, member.details_withheld);
  return member;
}

}  // namespace

std::optional<Course> load_course(Database& database, const std::string& name) {
  Query row = database.connection().query(select_courses + "WHERE name = ?", name);
  return row.next() ? std::optional(course_from(row)) : std::nullopt;
}

std::vector<Course> list_courses(Database& database) {
  Query rows = database.connection().query(select_courses + "ORDER BY archived, name");
  std::vector<Course> courses;
  while (rows.next()) courses.push_back(course_from(rows));
  return courses;
}

Course save_course(Database& database, Course course) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  if (const auto same = load_course(database, course.name); same && same->id != course.id) {
    throw InputError("there is a course \"{}\" already", same->name);
  }
  if (course.id == no_course)
    course.id = CourseId{
        db.insert("INSERT INTO courses (name, title, archived) VALUES (?, '', 0)", course.name)};
  db.run("UPDATE courses SET title = ?, archived = ?, time_zone = ?, rules = ? WHERE id = ?",
         course.title, course.archived, course.calendar.zone, pack(course.rules), course.id);
  transaction.commit();
  return course;
}

void adopt_time_zone(Database& database, const std::string& zone) {
  Connection& db = database.connection();
  if (!db.exists("SELECT 1 FROM courses WHERE time_zone = ''")) return;
  db.run("UPDATE courses SET time_zone = ? WHERE time_zone = ''", zone_name(zone));
}

std::vector<Membership> memberships_of(Database& database, PersonId person) {
  Query rows = database.connection().query(
      "SELECT id, name, title, archived, time_zone, zoned_at, rules, role FROM members "
      "JOIN courses ON id = course_id WHERE user_id = ? ORDER BY archived, name",
      person);
  std::vector<Membership> memberships;
  while (rows.next()) memberships.push_back({course_from(rows), rows.get<CourseRole>()});
  return memberships;
}

std::vector<Member> list_members(Database& database, CourseId course) {
  Query rows = database.connection().query(
      select_members + "ORDER BY iif(shown_name = '', name, shown_name) COLLATE NOCASE, name_key",
      course);
  std::vector<Member> members;
  Sections sections = load_sections(database, course);
  while (rows.next()) {
    Member& member = members.emplace_back(member_from(rows));
    if (auto own = sections.extract(member.id)) member.sections = std::move(own.mapped());
  }
  return members;
}

std::optional<Member> load_member(Database& database, CourseId course, PersonId person) {
  Query row = database.connection().query(select_members + "AND user_id = ?", course, person);
  if (!row.next()) return std::nullopt;
  Member member = member_from(row);
  member.sections = load_sections(database, course, person)[person];
  return member;
}

Sections load_sections(Database& database, CourseId course, std::optional<PersonId> only) {
  const std::string select =
      "SELECT user_id, section FROM section_members WHERE course_id = ? AND ";
  Query rows =
      database.connection().query(select + (only ? "user_id = ?" : "? IS NULL"), course, only);
  Sections sections;
  while (rows.next()) {
    const auto person = rows.get<PersonId>();
    sections[person].push_back(rows.get<std::string>());
  }
  return sections;
}

void save_sections(Database& database, CourseId course, PersonId person,
                   const std::vector<std::string>& sections) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run("DELETE FROM section_members WHERE course_id = ? AND user_id = ?", course, person);
  for (const std::string& section : sections)
    db.run("INSERT OR IGNORE INTO section_members VALUES (?, ?, ?)", course, person, section);
  transaction.commit();
}

void save_member(Database& database, CourseId course, PersonId person, CourseRole role,
                 const std::optional<std::string>& external_id) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run(
      "INSERT INTO members (course_id, user_id, role, external_id) "
      "VALUES (?1, ?2, ?3, coalesce(?4, "
      "  (SELECT external_id FROM former_members WHERE course_id = ?1 AND user_id = ?2), '')) "
      "ON CONFLICT DO UPDATE SET role = ?3, external_id = coalesce(?4, external_id)",
      course, person, role, external_id);
  db.run("DELETE FROM former_members WHERE course_id = ? AND user_id = ?", course, person);
  transaction.commit();
}

void delete_member(Database& database, CourseId course, PersonId person) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run(
      "REPLACE INTO former_members SELECT course_id, user_id, external_id FROM members "
      "WHERE course_id = ? AND user_id = ?",
      course, person);
  db.run("DELETE FROM members WHERE course_id = ? AND user_id = ?", course, person);
  transaction.commit();
}

bool is_former_member(Database& database, CourseId course, PersonId person) {
  return database.connection().exists(
      "SELECT 1 FROM former_members WHERE course_id = ? AND user_id = ?", course, person);
}

void limit_details(Database& database, CourseId course, PersonId person, const std::string& name,
                   const std::string& email) {
  database.connection().run(
      "UPDATE members SET known_name = ?, known_email = ? WHERE course_id = ?3 AND user_id = ?4 "
      "AND ?3 != (SELECT made_in FROM users WHERE id = ?4)",
      name, email, course, person);
}

void share_details(Database& database, CourseId course, PersonId person) {
  database.connection().run(
      "UPDATE members SET known_name = NULL, known_email = NULL "
      "WHERE course_id = ? AND user_id = ?",
      course, person);
}

void copy_known_details(Database& database, CourseId from, CourseId to) {
  database.connection().run(
      "UPDATE members AS m SET known_name = f.known_name, known_email = f.known_email "
      "FROM members f WHERE f.course_id = ? AND m.course_id = ? AND f.user_id = m.user_id",
      from, to);
}

}  // namespace grader
