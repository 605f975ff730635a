#include "store/submissions.hpp"

#include <limits>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "store/contest_rows.hpp"
#include "store/events.hpp"
#include "store/queue.hpp"
#include "store/rows.hpp"

namespace grader {
namespace {

// CROSS JOIN keeps submissions the outer loop, so that a page costs only its own rows.
constexpr std::string_view select_summaries =
    "SELECT s.id, s.problem, u.id, u.name, s.language, s.filename, s.submitted_at, s.struck, "
    "  j.claimed_at IS NOT NULL, j.id IS NOT NULL, "
    "  EXISTS (SELECT 1 FROM jobs WHERE submission_id = s.id AND id IS NOT j.id "
    "    AND kind != 'preview'), "
    "  e.*, coalesce(r.verdict, s.verdict), r.score, r.fingerprint, r.graded_at "
    "FROM submissions s CROSS JOIN users u ON u.id = s.user_id "
    "  LEFT JOIN jobs j ON j.submission_id = s.id AND j.kind = 'grade' "
    "  LEFT JOIN results r ON r.id = s.result_id LEFT JOIN event_refs e ON e.id = s.event_id ";

Report summary_from(Query& row) {
  Report report;
  bool claimed = false;
  bool awaits_result = false;
  row.get(report.id, report.problem, report.author, report.user, report.language, report.filename,
          report.submitted_at, report.struck, claimed, awaits_result, report.searching, report.to);
  report.filename = harmless_line(report.filename);
  const auto verdict = row.get<std::optional<Verdict>>();
  if (awaits_result || !verdict) {
    report.status = claimed ? Status::running : Status::queued;
    return report;
  }
  report.status = Status::done;
  Grading& grading = report.grading.emplace(Grading{.verdict = *verdict});
  row.get(grading.score, grading.fingerprint, grading.graded_at);
  return report;
}

void check_unfinished(Connection& db, PersonId user, int limit) {
  const auto unfinished = db.value<int>(
      "SELECT count(*) FROM (SELECT 1 FROM jobs INDEXED BY jobs_of_user "
      "WHERE user_id = ? AND priority = ? AND submission_id IS NOT NULL LIMIT ?)",
      user, Priority::urgent, limit);
  if (unfinished >= limit) {
    throw TooManyUnfinished("the limit is {} at a time; wait for a result and submit again",
                            counted(limit, "unfinished submission"));
  }
}

std::optional<SubmissionId> with_same_work(Connection& db, const NewSubmission& submission,
                                           PersonId user) {
  if (!submission.work_digest) return std::nullopt;
  return db.value<SubmissionId>(
      "SELECT id FROM submissions INDEXED BY by_work_digest "
      "WHERE work_digest = ? AND user_id = ? AND problem = ? AND event_id = ?",
      submission.work_digest, user, submission.problem, submission.event);
}

SubmissionId insert_submission(Connection& db, const NewSubmission& submission, PersonId user) {
  const Program& program = submission.program;

  const SubmissionId id = db.insert(
      "INSERT INTO submissions (id, problem, user_id, language, filename, all_tests, submitted_at, "
      "event_id, work_digest) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
      next_id(db, "submissions"), submission.problem, user, program.language, program.name,
      submission.all_tests, submission.submitted_at, submission.event, submission.work_digest);
  for (int position = 0; const SourceFile& file : program.files) {
    db.run("INSERT INTO sources VALUES (?, ?, ?, ?)", id, position++, file.name, Blob{file.bytes});
  }
  if (!program.main.empty()) db.run("INSERT INTO entry_points VALUES (?, ?)", id, program.main);
  if (submission.event != practice_event) note_submission_change(db, id);
  return id;
}

}  // namespace

std::vector<SubmissionId> add_submissions(Database& database,
                                          const std::vector<NewSubmission>& submissions,
                                          std::optional<int> unfinished_limit) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  std::vector<SubmissionId> ids;
  for (const NewSubmission& submission : submissions) {
    // Either may have gone since it was named.
    const PersonId user = load_user(database, submission.author).id;
    if (submission.event != practice_event) load_event_ref(database, submission.event);
    if (const auto same = with_same_work(db, submission, user)) {
      ids.push_back(*same);
      continue;
    }
    if (unfinished_limit) check_unfinished(db, user, *unfinished_limit);
    ids.push_back(insert_submission(db, submission, user));
    add_job(database, grade_kind_name, Priority::urgent, ids.back());
  }
  transaction.commit();
  return ids;
}

void set_struck(Database& database, SubmissionId id, bool struck) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  if (db.run("UPDATE submissions SET struck = ? WHERE id = ?", struck, id) == 0) {
    throw_no_submission(id);
  }
  note_submission_change(db, id);
  transaction.commit();
}

Report load_summary(Database& database, SubmissionId id) {
  static const std::string sql = std::string(select_summaries) + "WHERE s.id = ?";
  Query row = database.connection().query(sql, id);
  if (!row.next()) throw_no_submission(id);
  return summary_from(row);
}

Report load_report(Database& database, SubmissionId id) {
  const Snapshot snapshot(database.connection());
  Report report = load_summary(database, id);
  read_details(database.connection(), report);
  return report;
}

Program read_program_rows(Connection& db, SubmissionId id) {
  Program program;
  Query row = db.query("SELECT filename, language FROM submissions WHERE id = ?", id);
  if (!row.next()) throw_no_submission(id);
  row.get(program.name, program.language);
  program.main = db.value<std::string>("SELECT main FROM entry_points WHERE submission_id = ?", id)
                     .value_or("");
  Query files =
      db.query("SELECT name, bytes FROM sources WHERE submission_id = ? ORDER BY position", id);
  while (files.next()) {
    SourceFile& file = program.files.emplace_back();
    files.get(file.name, file.bytes);
  }
  return program;
}

Program load_program(Database& database, SubmissionId id) {
  return read_program_rows(database.connection(), id);
}

std::vector<Report> list_submissions(Database& database, const SubmissionFilter& filter) {
  Connection& db = database.connection();

  // Each combination of filters is a statement of its own, served by an index of its own.
  std::string sql(select_summaries);
  sql += filter.newest_first ? "WHERE s.id < ?4" : "WHERE s.id > ?4";
  // A plus keeps SQLite from an index that would read the whole class's work to find one student's.
  if (filter.problem) sql += filter.team ? " AND +s.problem = ?1" : " AND s.problem = ?1";
  if (filter.author) sql += " AND s.user_id = ?2";
  if (filter.event) {
    sql += filter.author || filter.team ? " AND +s.event_id = ?5 AND +s.event_id > 0"
                                        : " AND s.event_id = ?5 AND s.event_id > 0";
  }
  if (filter.team) {
    sql += " AND s.user_id IN (SELECT user_id FROM event_members WHERE team_id = ?6)";
  }
  std::string authors;
  if (filter.authors) {
    sql += " AND +s.user_id IN (SELECT value FROM json_each('[0' || ?7 || ']'))";
    for (const PersonId author : *filter.authors) authors += fmt::format(",{}", author);
  }
  if (filter.verdict) sql += " AND s.verdict = ?3 AND j.id IS NULL";
  sql += filter.newest_first ? " ORDER BY s.id DESC" : " ORDER BY s.id";
  sql += " LIMIT ?8";
  const SubmissionId start = filter.newest_first ? std::numeric_limits<SubmissionId>::max() : 0;

  Query rows =
      db.query(sql, filter.problem, filter.author, filter.verdict, filter.after.value_or(start),
               filter.event, filter.team, authors, filter.limit);
  std::vector<Report> reports;
  while (rows.next()) reports.push_back(summary_from(rows));
  return reports;
}

std::vector<Report> list_rejudged(Database& database, int limit) {
  Connection& db = database.connection();
  const Snapshot snapshot(db);
  Query ids = db.query(
      "SELECT s.id FROM results r CROSS JOIN submissions s ON s.id = r.submission_id "
      "WHERE r.rejudge AND s.result_id = r.id "
      "  AND NOT EXISTS (SELECT 1 FROM jobs WHERE submission_id = s.id AND kind = 'grade') "
      "ORDER BY r.id DESC LIMIT ?",
      limit);
  std::vector<Report> reports;
  while (ids.next()) {
    read_history(db, reports.emplace_back(load_summary(database, ids.get<SubmissionId>())));
  }
  return reports;
}

}  // namespace grader
