#include "store/results.hpp"

#include <optional>
#include <string>

#include "model/codec.hpp"
#include "store/connection.hpp"
#include "store/contest_rows.hpp"
#include "store/rows.hpp"

namespace grader {

void add_result(Database& database, SubmissionId id, const Grading& grading) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  const std::int64_t result = db.insert(
      "INSERT INTO results (submission_id, rejudge, verdict, score, graded_at, fingerprint) "
      "SELECT id, result_id IS NOT NULL, ?, ?, ?, ? FROM submissions WHERE id = ?",
      grading.verdict, grading.score, grading.graded_at, grading.fingerprint, id);
  db.run("INSERT INTO gradings VALUES (?, ?)", result, pack(grading));
  std::optional<double> score;
  if (grading.verdict != Verdict::judge_error) score = grading.score;
  db.run(
      "UPDATE submissions SET result_id = ?, verdict = ?, "
      "standing_score = coalesce(?, standing_score) WHERE id = ?",
      result, grading.verdict, score, id);
  db.run(
      "INSERT INTO verdict_counts VALUES (?, 1) ON CONFLICT DO UPDATE SET gradings = gradings + 1",
      grading.verdict);
  note_contest_result(db, id, grading);
  transaction.commit();
}

void add_counterexample(Database& database, SubmissionId id, const Counterexample& found) {
  database.connection().run(
      "INSERT INTO counterexamples SELECT result_id, ? FROM submissions WHERE id = ?", pack(found),
      id);
}

void add_diagnosis(Database& database, SubmissionId id, const std::vector<Cause>& diagnosis) {
  database.connection().run(
      "INSERT INTO diagnoses SELECT result_id, ? FROM submissions WHERE id = ?", pack(diagnosis),
      id);
}

void read_details(Connection& db, Report& report) {
  if (!db.value<std::int64_t>("SELECT result_id FROM submissions WHERE id = ?", report.id)) {
    // Only abandon_job() gives a verdict with no result.
    if (!report.grading) return;
    report.grading->message = damaged_database_notice;
    report.grading->graded_at = report.submitted_at;
    return;
  }
  if (report.grading) {
    Query row = db.query(
        "SELECT g.packed, c.packed, d.packed FROM submissions JOIN gradings g USING (result_id) "
        "LEFT JOIN counterexamples c USING (result_id) LEFT JOIN diagnoses d USING (result_id) "
        "WHERE id = ?",
        report.id);
    if (!row.next()) throw JudgeError("the result of submission {} is missing", report.id);
    report.grading = unpack<Grading>(row.get<std::string>());
    if (const auto packed = row.get<std::optional<std::string>>()) {
      report.counterexample = unpack<Counterexample>(*packed);
    }
    if (const auto packed = row.get<std::optional<std::string>>()) {
      report.diagnosis = unpack<std::vector<Cause>>(*packed);
    }
  }
  read_history(db, report);
}

void read_history(Connection& db, Report& report) {
  Query rows =
      db.query("SELECT verdict, score, graded_at FROM results WHERE submission_id = ? ORDER BY id",
               report.id);
  while (rows.next()) {
    PastResult& past = report.history.emplace_back();
    rows.get(past.verdict, past.score, past.graded_at);
  }
  if (report.grading) report.history.pop_back();
}

}  // namespace grader
