#include "store/runs.hpp"

#include <chrono>

#include "store/connection.hpp"

namespace grader {

void add_run(Database& database, JobId job, const NewRun& run) {
  database.connection().run(
      "INSERT INTO runs (job_id, token, user_id, queued_at, size, request) "
      "SELECT id, ?, ?, queued_at, length(CAST(subject AS BLOB)) + ?, ? FROM jobs WHERE id = ?",
      run.token, run.user, run.request.size(), run.request, job);
}

UnfinishedRuns unfinished_runs(Database& database, PersonId user) {
  Query row = database.connection().query(
      "SELECT count(*), sum(size) FROM runs WHERE user_id = ? AND ended_at IS NULL", user);
  row.next();
  UnfinishedRuns unfinished;
  row.get(unfinished.count, unfinished.size);
  return unfinished;
}

void finish_run(Database& database, JobId job, const std::string& report, Bytes room) {
  Connection& db = database.connection();
  db.run("UPDATE runs SET ended_at = ?, size = size + ?, report = ? WHERE job_id = ?", db.now(),
         report.size(), report, job);
  const std::string ended =
      "FROM runs WHERE user_id = (SELECT user_id FROM runs WHERE job_id = ?1) "
      "AND ended_at IS NOT NULL ";
  while (db.value<bool>("SELECT count(*) > ?2 OR (count(*) > 1 AND sum(size) > ?3) " + ended, job,
                        most_kept_runs, room) == true) {
    db.run("DELETE FROM runs WHERE job_id = (SELECT job_id " + ended +
               "AND job_id != ?1 ORDER BY ended_at, job_id LIMIT 1)",
           job);
  }
}

void fail_run(Database& database, JobId job, const std::string& fault) {
  Connection& db = database.connection();
  db.run("UPDATE runs SET ended_at = ?, fault = ? WHERE job_id = ?", db.now(), fault, job);
}

std::optional<StoredRun> load_run(Database& database, PersonId user, const std::string& token) {
  Query row = database.connection().query(
      "SELECT request, r.queued_at, attempts > 0, ended_at, report, fault FROM runs r "
      "LEFT JOIN jobs j ON j.id = job_id WHERE token = ? AND r.user_id = ?",
      token, user);
  if (!row.next()) return std::nullopt;
  StoredRun run;
  row.get(run.request, run.queued_at, run.started, run.ended_at, run.report, run.fault);
  return run;
}

void drop_old_runs(Database& database, Duration age) {
  Connection& db = database.connection();
  const Timestamp oldest = db.now() - std::chrono::ceil<Timestamp::duration>(age);
  if (!db.exists("SELECT 1 FROM runs WHERE ended_at <= ?", oldest)) return;
  Transaction transaction(db, Durability::lazy);
  db.run("DELETE FROM runs WHERE ended_at <= ?", oldest);
  transaction.commit();
}

}  // namespace grader
