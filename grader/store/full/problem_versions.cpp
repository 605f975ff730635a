#include "store/full/problem_versions.hpp"

#include <fmt/format.h>

#include "store/connection.hpp"

namespace grader {
namespace {

constexpr std::string_view select_versions =
    "SELECT v.id, problem, number, user_id, "
    "  coalesce(u.name, iif(user_id = 0, 'the operator', 'a deleted user')), v.made_at, summary, "
    "  manifest, source, size, added, state, stamp, owner, checks "
    "FROM problem_versions v LEFT JOIN users u ON u.id = user_id";

ProblemVersion version_in(Query& row) {
  ProblemVersion version;
  row.get(version.id, version.problem, version.number, version.author, version.author_name,
          version.made_at, version.summary, version.manifest, version.source, version.size,
          version.added, version.state, version.stamp);
  version.owner = unpack<std::optional<Holder>>(row.get<std::string>());
  version.checks = unpack<VersionChecks>(row.get<std::string>());
  return version;
}

Timestamp an_hour_ago(Connection& db) {
  return db.now() - std::chrono::hours(1);
}

}  // namespace

std::vector<std::string> VersionChecks::all_faults() const {
  std::vector<std::string> all = faults;
  for (const SolutionCheck& solution : solutions) {
    if (!solution.fault.empty())
      all.push_back(fmt::format("{}: {}", solution.name, solution.fault));
  }
  return all;
}

void add_version(Database& database, ProblemVersion& version) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  version.made_at = db.now();
  version.id =
      db.insert("INSERT INTO problem_versions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                version.problem, version.number, version.author, version.made_at, version.summary,
                version.manifest, version.source, version.size, version.added, version.state,
                version.stamp, pack(version.owner), pack(version.checks));
  transaction.commit();
}

void update_version(Database& database, const ProblemVersion& version) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run("UPDATE problem_versions SET size = ?, state = ?, stamp = ?, checks = ? WHERE id = ?",
         version.size, version.state, version.stamp, pack(version.checks), version.id);
  transaction.commit();
}

std::optional<ProblemVersion> load_version(Database& database, std::int64_t id) {
  Query row = database.connection().query(fmt::format("{} WHERE v.id = ?", select_versions), id);
  if (!row.next()) return std::nullopt;
  return version_in(row);
}

std::vector<ProblemVersion> list_versions(Database& database, const std::string& problem,
                                          const VersionFilter& filter) {
  Query rows = database.connection().query(
      fmt::format("{} WHERE problem = ? AND number = coalesce(?, number) "
                  "AND state = coalesce(?, state) ORDER BY number DESC LIMIT ?",
                  select_versions),
      problem, filter.number, filter.state, filter.limit);
  std::vector<ProblemVersion> versions;
  while (rows.next()) versions.push_back(version_in(rows));
  return versions;
}

std::vector<std::string> list_unfinished_problems(Database& database,
                                                  std::optional<PersonId> author) {
  return database.connection().values<std::string>(
      "SELECT problem FROM problem_versions v WHERE number = 1 AND NOT instr(problem, '~') "
      "AND (?1 IS NULL OR user_id = ?1 AND problem NOT IN (SELECT problem FROM event_problems)) "
      "AND NOT EXISTS (SELECT 1 FROM problem_versions WHERE problem = v.problem AND state = ?2) "
      "ORDER BY 1",
      author, ProblemVersion::State::passed);
}

Bytes disk_used_by(Database& database, PersonId person, const std::string& except) {
  return database.connection()
      .value<Bytes>(
          "SELECT sum(added + iif(problem != ? AND number = (SELECT max(number) FROM "
          "  problem_versions WHERE problem = v.problem AND state = ?), size, 0)) "
          "FROM problem_versions v WHERE user_id = ?",
          except, ProblemVersion::State::passed, person)
      .value_or(0);
}

PersonId starter_of(Database& database, JobId job) {
  return database.connection()
      .value<PersonId>("SELECT user_id FROM activity WHERE job_id = ?", job)
      .value_or(PersonId{});
}

void charge_time(Database& database, PersonId person, Duration used) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::lazy);
  db.run("DELETE FROM time_spent WHERE ended_at <= ?", an_hour_ago(db));
  db.run("INSERT INTO time_spent VALUES (?, ?, ?)", person, db.now(), used);
  transaction.commit();
}

Duration time_used_by(Database& database, PersonId person) {
  Connection& db = database.connection();
  return db
      .value<Duration>("SELECT sum(used) FROM time_spent WHERE user_id = ? AND ended_at > ?",
                       person, an_hour_ago(db))
      .value_or(Duration());
}

std::vector<JobId> activities_of(Database& database, PersonId person, int limit) {
  return database.connection().values<JobId>(
      "SELECT job_id FROM activity WHERE user_id = ? ORDER BY 1 DESC LIMIT ?", person, limit);
}

int count_jobs_of(Database& database, PersonId person, const std::string& kind) {
  return database.connection()
      .value<int>("SELECT count(*) FROM jobs WHERE priority IN (?, ?) AND user_id = ? AND kind = ?",
                  Priority::explanation, Priority::upkeep, person, kind)
      .value_or(0);
}

bool has_job_on(Database& database, const std::string& problem, const std::string& kind) {
  return database.connection().exists(
      "SELECT 1 FROM jobs WHERE priority = ? AND problem = ? AND kind = ?", Priority::upkeep,
      problem, kind);
}

}  // namespace grader
