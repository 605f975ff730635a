#include "store/queue.hpp"

#include <algorithm>
#include <tuple>

#include "store/rows.hpp"

// Fairness is settled when a job is queued. A lane is served round by round, and a job joins the
// round after its user's last waiting one, or else the round that is being served. So a claim is
// one look-up in an index, however long the queue.
namespace grader {
namespace {

const std::string count_interruption =
    "UPDATE jobs SET owner = NULL, claimed_at = NULL, interruptions = interruptions + 1 ";

struct Place {
  int lane = 0;
  std::int64_t round = 0;
  SubmissionId submission = 0;

  bool operator<(const Place& other) const {
    return std::tie(lane, round, submission) < std::tie(other.lane, other.round, other.submission);
  }
};

std::optional<Place> place_from(Query&& row) {
  if (!row.next()) return std::nullopt;
  Place place;
  row.get(place.lane, place.round, place.submission);
  return place;
}

/// "/a//b/". A problem's id is a folder's name, so it holds no slash.
std::string between_slashes(const std::vector<std::string>& problems) {
  std::string list;
  for (const std::string& problem : problems) list += '/' + problem + '/';
  return list;
}

std::optional<Place> next_place(Connection& db, const JobFilter& filter) {
  const int last_lane = filter.fresh_only ? Lane::fresh : Lane::rejudge_search;
  const auto first_in = [&](const std::optional<std::string>& language) {
    std::string sql = "SELECT lane, round, submission_id FROM jobs WHERE ";
    if (filter.submission) sql += "submission_id = ?1 AND ";
    if (language) sql += "language = ?2 AND ";
    sql +=
        "owner IS NULL AND lane <= ?3 AND not_before <= ?4 AND (?5 || ?6 = '' OR NOT EXISTS ("
        "  SELECT 1 FROM submissions WHERE id = submission_id "
        "  AND instr(?5 || iif(lane IN (?7, ?8), ?6, ''), '/' || problem || '/'))) "
        "ORDER BY 1, 2, 3 LIMIT 1";
    return place_from(db.query(
        sql, filter.submission, language, last_lane, now(), between_slashes(filter.except_problems),
        between_slashes(filter.except_searches_of), Lane::search, Lane::rejudge_search));
  };
  if (filter.languages.empty()) return first_in(std::nullopt);
  std::optional<Place> first;
  for (const std::string& language : filter.languages) {
    const auto place = first_in(language);
    if (place && (!first || *place < *first)) first = place;
  }
  return first;
}

Job::Work work_in(int lane) {
  return Lane::is_search(lane) ? Job::Work::search : Job::Work::grade;
}

Job read_job(Connection& db, const Place& place) {
  Job job{.submission = place.submission,
          .work = work_in(place.lane),
          .rejudge = place.lane >= Lane::rejudge,
          .program = read_program_rows(db, place.submission)};
  Query row = db.query(
      "SELECT attempts, failures, interruptions, problem, all_tests "
      "FROM submissions JOIN jobs ON submission_id = id WHERE id = ?",
      place.submission);
  row.next();
  row.get(job.attempt, job.failures, job.interruptions, job.problem, job.all_tests);
  return job;
}

/// The lane of `job`, if it is still the attempt that runs.
std::optional<int> lane_if_current(Connection& db, const Job& job) {
  return db.value<int>(
      "SELECT lane FROM submissions JOIN jobs ON submission_id = id "
      "WHERE id = ? AND attempts = ? AND owner IS NOT NULL",
      job.submission, job.attempt);
}

void dequeue(Connection& db, SubmissionId id) {
  db.run("DELETE FROM jobs WHERE submission_id = ?", id);
}

bool queue_rejudge(Connection& db, SubmissionId id) {
  const bool unjudged =
      db.value<int>("SELECT lane FROM jobs WHERE submission_id = ?", id) == Lane::fresh;
  if (unjudged && !db.value<std::string>("SELECT owner FROM jobs WHERE submission_id = ?", id)) {
    return false;
  }
  if (db.run("UPDATE submissions SET result_id = NULL, verdict = NULL WHERE id = ?", id) == 0) {
    throw_no_submission(id);
  }
  enqueue(db, id, Lane::rejudge);
  // Its author is waiting for a first result, so it goes before the other rejudges.
  if (unjudged) db.run("UPDATE jobs SET round = 0 WHERE submission_id = ?", id);
  return true;
}

void append_entries(Query&& rows, std::vector<QueueEntry>& entries) {
  while (rows.next()) {
    QueueEntry& entry = entries.emplace_back();
    int lane = 0;
    rows.get(entry.submission, entry.problem, entry.user, entry.language, lane, entry.failures,
             entry.interruptions, entry.queued_at, entry.owner, entry.claimed_at);
    entry.work = work_in(lane);
    entry.rejudge = lane >= Lane::rejudge;
  }
}

}  // namespace

void enqueue(Connection& db, SubmissionId id, int lane) {
  dequeue(db, id);
  db.run(
      "INSERT INTO jobs (submission_id, user_id, language, lane, queued_at, round) "
      "SELECT id, user_id, language, ?2, ?3, max("
      "  coalesce((SELECT round FROM jobs INDEXED BY jobs_of_user WHERE user_id = s.user_id "
      "    AND lane = ?2 AND owner IS NULL ORDER BY round DESC LIMIT 1), 0) + 1, "
      "  coalesce((SELECT min(round) FROM jobs WHERE owner IS NULL AND lane = ?2), 0)) "
      "FROM submissions s WHERE id = ?1",
      id, lane, now());
}

std::optional<Job> claim_job(Database& database, const std::string& owner,
                             const JobFilter& filter) {
  Connection& db = database.connection();
  // An idle worker must not take the write lock.
  if (!next_place(db, filter)) return std::nullopt;
  Transaction transaction(db, Transaction::Kind::lazy);
  const auto place = next_place(db, filter);
  if (!place) return std::nullopt;
  db.run("UPDATE jobs SET owner = ?, claimed_at = ? WHERE submission_id = ?", owner, now(),
         place->submission);
  db.run("UPDATE submissions SET attempts = attempts + 1 WHERE id = ?", place->submission);
  Job job = read_job(db, *place);
  transaction.commit();
  return job;
}

bool finish_grading(Database& database, const Job& job, const Grading& grading, bool search_next) {
  Connection& db = database.connection();
  Transaction transaction(db, Transaction::Kind::durable);
  const auto lane = lane_if_current(db, job);
  if (!lane || Lane::is_search(*lane)) return false;
  write_result(db, job.submission, grading);
  if (search_next) {
    enqueue(db, job.submission, *lane == Lane::fresh ? Lane::search : Lane::rejudge_search);
  } else {
    dequeue(db, job.submission);
  }
  transaction.commit();
  return true;
}

bool finish_search(Database& database, const Job& job, const std::optional<Counterexample>& found) {
  Connection& db = database.connection();
  // If a power cut undoes this, the search is simply run again.
  Transaction transaction(db, Transaction::Kind::lazy);
  const auto lane = lane_if_current(db, job);
  if (!lane || !Lane::is_search(*lane)) return false;
  if (found) write_counterexample(db, job.submission, *found);
  dequeue(db, job.submission);
  transaction.commit();
  return true;
}

bool release_job(Database& database, const Job& job, bool failed, Duration delay) {
  Connection& db = database.connection();
  Transaction transaction(db, Transaction::Kind::lazy);
  if (!lane_if_current(db, job)) return false;
  const Timestamp not_before =
      delay > Duration{} ? std::chrono::ceil<Timestamp::duration>(now() + delay) : Timestamp{};
  db.run(
      "UPDATE jobs SET owner = NULL, claimed_at = NULL, failures = failures + ?, not_before = ? "
      "WHERE submission_id = ?",
      failed, not_before, job.submission);
  transaction.commit();
  return true;
}

bool interrupt_job(Database& database, const Job& job) {
  Connection& db = database.connection();
  Transaction transaction(db, Transaction::Kind::lazy);
  if (!lane_if_current(db, job)) return false;
  db.run(count_interruption + "WHERE submission_id = ?", job.submission);
  transaction.commit();
  return true;
}

std::vector<std::string> job_owners(Database& database) {
  Query rows =
      database.connection().query("SELECT DISTINCT owner FROM jobs WHERE owner IS NOT NULL");
  std::vector<std::string> owners;
  while (rows.next()) owners.push_back(rows.get<std::string>());
  return owners;
}

void release_jobs_of(Database& database, const std::string& owner) {
  Connection& db = database.connection();
  Transaction transaction(db, Transaction::Kind::lazy);
  db.run(count_interruption + "WHERE owner = ?", owner);
  transaction.commit();
}

std::vector<SubmissionId> queue_rejudges(Database& database, const std::vector<SubmissionId>& ids) {
  std::vector<SubmissionId> distinct = ids;
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());

  Connection& db = database.connection();
  Transaction transaction(db, Transaction::Kind::durable);
  std::vector<SubmissionId> queued;
  for (const SubmissionId id : distinct) {
    if (queue_rejudge(db, id)) queued.push_back(id);
  }
  transaction.commit();
  return queued;
}

QueueSize queue_size(Database& database) {
  Query row = database.connection().query(
      "SELECT (SELECT count(*) FROM jobs WHERE owner IS NULL AND lane = ?), "
      "  (SELECT count(*) FROM jobs WHERE owner IS NULL AND lane = ?), "
      "  (SELECT count(*) FROM jobs WHERE owner IS NULL AND lane IN (?, ?)), "
      "  (SELECT count(*) FROM jobs WHERE owner IS NOT NULL)",
      Lane::fresh, Lane::rejudge, Lane::search, Lane::rejudge_search);
  QueueSize size;
  row.next();
  row.get(size.fresh, size.rejudges, size.searches, size.running);
  return size;
}

std::vector<QueueEntry> list_queue(Database& database, int limit) {
  Connection& db = database.connection();
  const std::string select =
      "SELECT s.id, problem, name, s.language, lane, failures, interruptions, queued_at, owner, "
      "  claimed_at FROM jobs j CROSS JOIN submissions s ON s.id = j.submission_id "
      "  CROSS JOIN users u ON u.id = s.user_id ";
  const Transaction snapshot(db, Transaction::Kind::read);
  std::vector<QueueEntry> entries;
  append_entries(db.query(select + "WHERE owner IS NOT NULL ORDER BY owner, j.submission_id"),
                 entries);
  append_entries(
      db.query(select + "WHERE owner IS NULL ORDER BY lane, round, j.submission_id LIMIT ?", limit),
      entries);
  return entries;
}

}  // namespace grader
