#include "store/queue.hpp"

#include <chrono>
#include <set>

#include "model/codec.hpp"
#include "store/connection.hpp"
#include "store/queue_turns.hpp"
#include "store/rows.hpp"

namespace grader {
namespace {

const std::string count_interruption =
    "UPDATE jobs SET owner = NULL, claimed_at = NULL, interruptions = interruptions + 1 ";

Timestamp after(Connection& db, Duration span) {
  return std::chrono::ceil<Timestamp::duration>(db.now() + span);
}

/// Reads all of a job but its subject's program and options.
Job read_job(Connection& db, JobId id) {
  Query row = db.query(
      "SELECT kind, priority, attempts, failures, interruptions, problem, submission_id "
      "FROM jobs WHERE id = ?",
      id);
  row.next();
  Job job{.id = id};
  row.get(job.kind, job.priority, job.attempt, job.failures, job.interruptions, job.subject.problem,
          job.subject.submission);
  return job;
}

void read_subject(Connection& db, Job& job) {
  Query row = db.query(
      "SELECT all_tests, subject, progress FROM jobs j "
      "LEFT JOIN submissions s ON s.id = submission_id WHERE j.id = ?",
      job.id);
  row.next();
  Subject& subject = job.subject;
  row.get(subject.all_tests);
  const auto packed = row.get<std::string>();
  if (subject.submission == 0) {
    subject = unpack<Subject>(packed);
  } else {
    subject.options = packed;
    subject.program = read_program_rows(db, subject.submission);
  }
  row.get(subject.progress);
}

Job mark_claimed(Connection& db, JobId id, const std::string& owner) {
  db.run("UPDATE jobs SET owner = ?, claimed_at = ?, attempts = attempts + 1 WHERE id = ?", owner,
         db.now(), id);
  begin_turn(db, id);
  return read_job(db, id);
}

void charge_attempt(Connection& db, const Job& job) {
  charge_turn(db, job.id);
  if (!job.is_charged) return;
  db.run(
      "INSERT INTO time_spent SELECT user_id, ?2, 1000 * max(?2 - claimed_at, 0) "
      "FROM jobs WHERE id = ?1",
      job.id, db.now());
}

/// Runs `change` in a transaction, if `job` is still the attempt that runs.
bool if_current(Connection& db, const Job& job, Durability durability,
                const std::function<void()>& change) {
  Transaction transaction(db, durability);
  if (!db.exists("SELECT 1 FROM jobs WHERE id = ? AND attempts = ? AND owner IS NOT NULL", job.id,
                 job.attempt)) {
    return false;
  }
  change();
  transaction.commit();
  return true;
}

bool queue_rejudge(Database& database, SubmissionId id) {
  Connection& db = database.connection();
  const auto first_grading_began = db.value<bool>(
      "SELECT owner IS NOT NULL OR progress IS NOT NULL FROM jobs INDEXED BY jobs_of_submission "
      "WHERE submission_id = ? AND priority = ?",
      id, Priority::urgent);
  if (first_grading_began == false) return false;
  db.run("DELETE FROM jobs WHERE submission_id = ?", id);
  // Its author may still be waiting for a first result.
  add_job(database, grade_kind_name, first_grading_began ? Priority::urgent : Priority::rejudge,
          id);
  return true;
}

}  // namespace

JobId add_job(Database& database, const NewJob& job) {
  Connection& db = database.connection();
  // Nobody waits for such a job after a power cut.
  Transaction transaction(db, job.patience ? Durability::lazy : Durability::durable);
  join_turns(db, job.priority, job.user, job.subject.program.language);
  const JobId id = db.insert(
      "INSERT INTO jobs (kind, priority, user_id, problem, language, queued_at, expires_at, "
      "subject) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      job.kind, job.priority, job.user, job.subject.problem, job.subject.program.language, db.now(),
      job.patience ? std::optional(after(db, *job.patience)) : std::nullopt, pack(job.subject));
  if (job.record) job.record(database, id);
  transaction.commit();
  return id;
}

JobId add_job(Database& database, std::string_view kind, Priority priority, SubmissionId id,
              const std::string& options) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  PersonId user{};
  std::string language;
  if (Query row = db.query("SELECT user_id, language FROM submissions WHERE id = ?", id);
      row.next()) {
    row.get(user, language);
  } else {
    throw_no_submission(id);
  }
  join_turns(db, priority, user, language);
  const JobId job = db.insert(
      "INSERT INTO jobs (kind, priority, queued_at, user_id, problem, language, submission_id, "
      "subject) SELECT ?, ?, ?, user_id, problem, language, id, ? FROM submissions WHERE id = ?",
      std::string(kind), priority, db.now(), options, id);
  transaction.commit();
  return job;
}

std::optional<Job> claim_job(Database& database, const std::string& owner,
                             const JobFilter& filter) {
  Connection& db = database.connection();
  // An idle worker must not take the write lock.
  if (!next_job(db, filter)) return std::nullopt;
  std::optional<JobId> id;
  std::string cause;
  try {
    Transaction transaction(db, Durability::lazy);
    id = next_job(db, filter);
    if (!id) return std::nullopt;
    Job job = mark_claimed(db, *id, owner);
    read_subject(db, job);
    transaction.commit();
    return job;
  } catch (const DamagedDatabase&) {
    cause = damaged_database_notice;
  } catch (const Malformed& error) {
    cause = error.what();
  }
  // SQLite commits no transaction that has met damage, so this takes another.
  Transaction transaction(db, Durability::lazy);
  const auto again = next_job(db, filter);
  if (!again || again != id) return std::nullopt;
  Job job = mark_claimed(db, *again, owner);
  transaction.commit();
  throw UnreadableJob(std::move(job), cause);
}

bool finish_job(Database& database, const Job& job, Durability durability,
                const std::function<void()>& record) {
  Connection& db = database.connection();
  return if_current(db, job, durability, [&] {
    charge_attempt(db, job);
    db.run("DELETE FROM jobs WHERE id = ?", job.id);
    record();
  });
}

bool abandon_job(Database& database, const Job& job) {
  return finish_job(database, job, Durability::durable, [&] {
    if (job.kind != grade_kind_name) return;
    database.connection().run(
        "UPDATE submissions SET verdict = ? WHERE id = ? AND result_id IS NULL",
        Verdict::judge_error, job.subject.submission);
  });
}

bool release_job(Database& database, const Job& job, bool failed, Duration delay) {
  Connection& db = database.connection();
  return if_current(db, job, Durability::lazy, [&] {
    charge_attempt(db, job);
    db.run(
        "UPDATE jobs SET owner = NULL, claimed_at = NULL, failures = failures + ?, not_before = ? "
        "WHERE id = ?",
        failed, delay > Duration{} ? after(db, delay) : Timestamp{}, job.id);
  });
}

bool yield_job(Database& database, const Job& job, const std::string& progress) {
  Connection& db = database.connection();
  return if_current(db, job, Durability::lazy, [&] {
    charge_attempt(db, job);
    // Its patience starts again.
    db.run(
        "UPDATE jobs SET owner = NULL, claimed_at = NULL, progress = ?, "
        "expires_at = expires_at + ? - queued_at WHERE id = ?",
        progress, db.now(), job.id);
  });
}

bool interrupt_job(Database& database, const Job& job) {
  Connection& db = database.connection();
  return if_current(db, job, Durability::lazy,
                    [&] { db.run(count_interruption + "WHERE id = ?", job.id); });
}

std::vector<std::string> job_owners(Database& database) {
  return database.connection().values<std::string>(
      "SELECT DISTINCT owner FROM jobs WHERE owner IS NOT NULL");
}

void release_jobs_of(Database& database, const std::string& owner) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::lazy);
  db.run(count_interruption + "WHERE owner = ?", owner);
  transaction.commit();
}

std::vector<JobId> drop_expired_jobs(Database& database) {
  Connection& db = database.connection();
  const std::string expired =
      "FROM jobs INDEXED BY jobs_expiring WHERE expires_at <= ? AND owner IS NULL";
  if (!db.exists("SELECT 1 " + expired, db.now())) return {};
  Transaction transaction(db, Durability::lazy);
  auto ids = db.values<JobId>("DELETE " + expired + " RETURNING id", db.now());
  transaction.commit();
  return ids;
}

std::vector<SubmissionId> queue_rejudges(Database& database, const std::vector<SubmissionId>& ids) {
  Transaction transaction(database.connection(), Durability::durable);
  std::vector<SubmissionId> queued;
  for (const SubmissionId id : std::set(ids.begin(), ids.end())) {
    if (queue_rejudge(database, id)) queued.push_back(id);
  }
  transaction.commit();
  return queued;
}

}  // namespace grader
