#include "store/full/platforms.hpp"

#include <chrono>

#include <nlohmann/json.hpp>

#include "base/digest.hpp"
#include "base/text.hpp"
#include "store/connection.hpp"
#include "store/courses.hpp"

namespace grader {
namespace {

std::string as_json_list(const std::vector<std::string>& texts) {
  return nlohmann::json(texts).dump();
}

std::vector<std::string> json_list_from(Query& row) {
  return nlohmann::json::parse(row.get<std::string>());
}

const std::string select_links =
    "SELECT l.id, platform_id, context, c.name, l.title, roster_url, groups_url, columns_url, "
    "read_due, read_at, read_error FROM course_links l JOIN courses c ON c.id = course_id ";

CourseLink link_from(Database& database, Query& row) {
  CourseLink link;
  row.get(link.id, link.platform, link.context, link.course.name, link.facts.title,
          link.facts.roster_url, link.facts.groups_url, link.facts.columns_url, link.read_due,
          link.read_at, link.read_error);
  link.course = load_course(database, link.course.name).value_or(Course{});
  return link;
}

const std::string select_link_members =
    "SELECT id, subject, user_id, role, listed, changed_at, sections FROM link_members "
    "WHERE link_id = ? ";

LinkMember link_member_from(Query& row) {
  LinkMember member;
  row.get(member.id, member.subject, member.person, member.role, member.listed, member.changed_at);
  member.sections = json_list_from(row);
  return member;
}

}  // namespace

std::vector<Platform> list_platforms(Database& database) {
  Query rows = database.connection().query(
      "SELECT id, name, issuer, client_id, auth_url, token_url, keys_url, token_audience, outage, "
      "trusts_addresses, paused, deployments, service_urls FROM platforms ORDER BY name");
  std::vector<Platform> platforms;
  while (rows.next()) {
    Platform& one = platforms.emplace_back();
    rows.get(one.id, one.name, one.issuer, one.client_id, one.auth_url, one.token_url, one.keys_url,
             one.token_audience, one.outage, one.trusts_addresses, one.paused);
    one.deployments = json_list_from(rows);
    one.service_urls = json_list_from(rows);
  }
  return platforms;
}

Platform load_platform(Database& database, PlatformId id) {
  for (Platform& platform : list_platforms(database)) {
    if (platform.id == id) return std::move(platform);
  }
  throw NotFound("that learning platform is no longer registered here");
}

Platform save_platform(Database& database, Platform platform) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  for (const Platform& other : list_platforms(database)) {
    if (other.id == platform.id) continue;
    if (lowercase(other.name) == lowercase(platform.name))
      throw InputError("there is a platform \"{}\" already", other.name);
    if (other.issuer == platform.issuer && other.client_id == platform.client_id)
      throw InputError("the platform \"{}\" has that issuer and client id already", other.name);
  }
  const std::int64_t added = db.insert(
      "INSERT INTO platforms "
      "VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, '') "
      "ON CONFLICT (id) DO UPDATE SET auth_url = ?5, token_url = ?6, keys_url = ?7, "
      "  token_audience = ?8, deployments = ?9, service_urls = ?10, "
      "  trusts_addresses = ?11, paused = ?12",
      platform.id, platform.name, platform.issuer, platform.client_id, platform.auth_url,
      platform.token_url, platform.keys_url, platform.token_audience,
      as_json_list(platform.deployments), as_json_list(platform.service_urls),
      platform.trusts_addresses, platform.paused);
  if (platform.id == PlatformId{}) platform.id = PlatformId{added};
  transaction.commit();
  return platform;
}

void save_outage(Database& database, PlatformId id, const std::string& outage) {
  database.connection().run("UPDATE platforms SET outage = ? WHERE id = ?", outage, id);
}

void delete_platform(Database& database, PlatformId id) {
  database.connection().run("DELETE FROM platforms WHERE id = ?", id);
}

std::string add_invite(Database& database, const std::string& name, Duration lifetime) {
  Connection& db = database.connection();
  std::string secret = random_hex(24);
  db.run("DELETE FROM platform_invites WHERE expires_at <= ?", db.now());
  db.run("INSERT INTO platform_invites VALUES (?, ?, ?)", Digest().add(secret).hex(), name,
         db.now() + std::chrono::duration_cast<Timestamp::duration>(lifetime));
  return secret;
}

std::optional<std::string> find_invite(Database& database, const std::string& secret) {
  Connection& db = database.connection();
  return db.value<std::string>(
      "SELECT name FROM platform_invites WHERE digest = ? AND expires_at > ?",
      Digest().add(secret).hex(), db.now());
}

void delete_invite(Database& database, const std::string& secret) {
  database.connection().run("DELETE FROM platform_invites WHERE digest = ?",
                            Digest().add(secret).hex());
}

std::vector<CourseLink> list_links(Database& database, std::optional<CourseId> course) {
  Query rows = database.connection().query(
      select_links + "WHERE ?1 IS NULL OR course_id = ?1 ORDER BY l.id", course);
  std::vector<CourseLink> links;
  while (rows.next()) links.push_back(link_from(database, rows));
  return links;
}

std::optional<CourseLink> find_link(Database& database, PlatformId platform,
                                    const std::string& context) {
  Query row = database.connection().query(select_links + "WHERE platform_id = ? AND context = ?",
                                          platform, context);
  if (!row.next()) return std::nullopt;
  return link_from(database, row);
}

void add_link(Database& database, PlatformId platform, const std::string& context,
              CourseId course) {
  database.connection().run(
      "INSERT INTO course_links (platform_id, context, course_id) VALUES (?, ?, ?)", platform,
      context, course);
}

void delete_link(Database& database, LinkId id) {
  database.connection().run("DELETE FROM course_links WHERE id = ?", id);
}

void save_link_facts(Database& database, LinkId id, const ContextFacts& facts) {
  database.connection().run(
      "UPDATE course_links SET title = ?, roster_url = ?, groups_url = ?, columns_url = ? "
      "WHERE id = ?",
      facts.title, facts.roster_url, facts.groups_url, facts.columns_url, id);
}

void set_read_due(Database& database, LinkId id, Timestamp due) {
  database.connection().run("UPDATE course_links SET read_due = ? WHERE id = ?", due, id);
}

void save_read_outcome(Database& database, LinkId id, const std::string& error) {
  Connection& db = database.connection();
  db.run(
      "UPDATE course_links SET read_error = ?1, read_at = iif(?1 = '', ?2, read_at) WHERE id = ?3",
      error, db.now(), id);
}

std::vector<LinkMember> list_link_members(Database& database, LinkId link) {
  Query rows = database.connection().query(select_link_members, link);
  std::vector<LinkMember> members;
  while (rows.next()) members.push_back(link_member_from(rows));
  return members;
}

std::optional<LinkMember> find_link_member(Database& database, LinkId link,
                                           const std::string& subject) {
  Query row = database.connection().query(select_link_members + "AND subject = ?", link, subject);
  if (!row.next()) return std::nullopt;
  return link_member_from(row);
}

void save_link_member(Database& database, LinkId link, const LinkMember& member) {
  database.connection().run(
      "INSERT INTO link_members VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7) "
      "ON CONFLICT DO UPDATE SET user_id = ?3, role = ?4, sections = ?5, listed = ?6, "
      "  changed_at = ?7",
      link, member.subject, member.person, member.role, as_json_list(member.sections),
      member.listed, member.changed_at);
}

std::vector<UnmatchedPerson> list_unmatched(Database& database, LinkId link) {
  Query rows = database.connection().query(
      "SELECT subject, full_name, email, alike_id FROM unmatched_people WHERE link_id = ?1 "
      "AND subject NOT IN (SELECT subject FROM link_members WHERE link_id = ?1 AND role NOT NULL) "
      "ORDER BY full_name, subject",
      link);
  std::vector<UnmatchedPerson> people;
  while (rows.next()) {
    UnmatchedPerson& one = people.emplace_back();
    rows.get(one.subject, one.full_name, one.email, one.alike);
  }
  return people;
}

void replace_unmatched(Database& database, LinkId link,
                       const std::vector<UnmatchedPerson>& people) {
  Connection& db = database.connection();
  db.run("DELETE FROM unmatched_people WHERE link_id = ?", link);
  for (const UnmatchedPerson& one : people) {
    db.run("REPLACE INTO unmatched_people VALUES (?, ?, ?, ?, ?)", link, one.subject, one.full_name,
           one.email, one.alike);
  }
}

std::optional<CourseRole> linked_role(Database& database, CourseId course, PersonId person) {
  return database.connection().value<CourseRole>(
      "SELECT max(role) FROM link_members JOIN course_links l ON l.id = link_id "
      "WHERE course_id = ? AND user_id = ?",
      course, person);
}

}  // namespace grader
