#include "store/teams.hpp"

#include <algorithm>

#include "store/connection.hpp"
#include "store/contest_rows.hpp"

namespace grader {
namespace {

const std::string select_teams =
    "SELECT id, coalesce(name, (SELECT u.name FROM event_members JOIN users u ON u.id = user_id "
    "  WHERE team_id = teams.id)), name IS NULL, kind, virtual_start, extension, external_id, "
    "disqualified FROM teams ";

Team team_from(Query& row) {
  Team team;
  row.get(team.id, team.name, team.alone, team.kind, team.virtual_start, team.extension,
          team.external_id, team.disqualified);
  return team;
}

}  // namespace

Team load_team(Database& database, TeamId id) {
  Query row = database.connection().query(select_teams + "WHERE id = ?", id);
  if (!row.next()) throw NotFound("there is no team {}", id);
  return team_from(row);
}

std::vector<Team> list_teams(Database& database, EventId contest) {
  Connection& db = database.connection();
  const Snapshot snapshot(db);
  std::vector<Team> teams;
  Query rows = db.query(select_teams + "WHERE event_id = ? ORDER BY id", contest);
  while (rows.next()) teams.push_back(team_from(rows));
  Query members = db.query(
      "SELECT t.id, u.id, u.name FROM teams t CROSS JOIN event_members ON team_id = t.id "
      "CROSS JOIN users u ON u.id = user_id WHERE t.event_id = ? ORDER BY u.name_key",
      contest);
  while (members.next()) {
    const auto team = std::ranges::lower_bound(teams, members.get<TeamId>(), {}, &Team::id);
    TeamMember& member = team->members.emplace_back();
    members.get(member.id, member.user);
  }
  return teams;
}

TeamId save_team(Database& database, EventId contest, const Team& team) {
  Connection& db = database.connection();
  const auto name = team.alone ? std::nullopt : std::optional(team.name);
  const std::int64_t added = db.insert(
      "INSERT INTO teams VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, ?8) "
      "ON CONFLICT DO UPDATE SET (name, kind, virtual_start, extension, disqualified) = "
      "(?3, ?4, ?5, ?6, ?8)",
      team.id, contest, name, team.kind, team.virtual_start, team.extension, team.external_id,
      team.disqualified);
  note_setup_change(db, contest);
  return team.id == TeamId{} ? TeamId{added} : team.id;
}

void add_event_member(Database& database, EventId contest, PersonId person,
                      std::optional<TeamId> team) {
  Connection& db = database.connection();
  db.run("REPLACE INTO event_members VALUES (?, ?, ?)", person, contest, team);
  note_setup_change(db, contest);
}

void remove_event_member(Database& database, EventId contest, PersonId person) {
  Connection& db = database.connection();
  const auto team = db.value<TeamId>(
      "SELECT team_id FROM event_members WHERE user_id = ? AND event_id = ?", person, contest);
  db.run("DELETE FROM event_members WHERE user_id = ? AND event_id = ?", person, contest);
  db.run(
      "DELETE FROM teams WHERE id = ?1 "
      "AND NOT EXISTS (SELECT 1 FROM event_members WHERE team_id = ?1)",
      team);
  note_setup_change(db, contest);
}

std::vector<TeamMember> list_jurors(Database& database, EventId contest) {
  Query rows = database.connection().query(
      "SELECT id, name FROM event_members JOIN users ON id = user_id "
      "WHERE team_id IS NULL AND event_id = ? ORDER BY name_key",
      contest);
  std::vector<TeamMember> jurors;
  while (rows.next()) jurors.push_back({rows.get<PersonId>(), rows.get<std::string>()});
  return jurors;
}

std::optional<Timestamp> first_submission_of(Database& database, EventId contest, TeamId team) {
  return database.connection().value<Timestamp>(
      "SELECT min(submitted_at) FROM event_members CROSS JOIN submissions s INDEXED BY by_user "
      "USING (user_id) WHERE team_id = ? AND s.event_id = ? AND NOT struck",
      team, contest);
}

bool has_submitted_since_start(Database& database, const Contest& contest, PersonId person) {
  return database.connection().exists(
      "SELECT 1 FROM submissions INDEXED BY by_user "
      "WHERE user_id = ? AND event_id = ? AND submitted_at >= ? AND NOT struck",
      person, contest.id, contest.start);
}

bool has_ghost_attempts(Database& database, TeamId team) {
  return database.connection().exists("SELECT 1 FROM ghost_attempts WHERE team_id = ?", team);
}

void add_ghost_attempt(Database& database, TeamId team, const std::string& label,
                       const ContestAttempt& attempt) {
  database.connection().run("INSERT INTO ghost_attempts VALUES (NULL, ?, ?, ?, ?, ?, ?)", team,
                            label, attempt.time, attempt.language, attempt.verdict, attempt.score);
}

}  // namespace grader
