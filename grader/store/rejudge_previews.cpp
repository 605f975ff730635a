#include "store/rejudge_previews.hpp"

#include "model/codec.hpp"
#include "store/connection.hpp"
#include "store/queue.hpp"

namespace grader {

RejudgeId add_rejudge(Database& database, const Rejudge& rejudge) {
  return database.connection().insert(
      "INSERT INTO rejudge_requests VALUES (NULL, nullif(?, 0), ?, ?, ?)", id_of(rejudge.to),
      rejudge.subject, rejudge.only, rejudge.state);
}

std::optional<Rejudge> find_rejudge(Database& database, RejudgeId id) {
  Query row = database.connection().query(
      "SELECT e.*, subject, only, state, "
      "  (SELECT count(*) FROM rejudge_previews WHERE rejudge_id = ?1), "
      "  (SELECT count(*) FROM rejudge_previews WHERE rejudge_id = ?1 AND failed IS NULL) "
      "FROM rejudge_requests r LEFT JOIN event_refs e ON e.id = event_id WHERE r.id = ?1",
      id);
  if (!row.next()) return std::nullopt;
  Rejudge found{id};
  row.get(found.to, found.subject, found.only, found.state, found.submissions, found.waiting);
  return found;
}

std::vector<Rejudge> list_open_rejudges(Database& database) {
  Connection& db = database.connection();
  std::vector<Rejudge> open;
  for (const RejudgeId id : db.values<RejudgeId>(
           "SELECT id FROM rejudge_requests WHERE state <= ? ORDER BY +id", Rejudge::State::held)) {
    auto found = find_rejudge(database, id);
    if (found && found->submissions > 0) open.push_back(std::move(*found));
  }
  return open;
}

RejudgeId rejudge_of_contest(Database& database, EventId contest) {
  return database.connection()
      .value<RejudgeId>("SELECT id FROM rejudge_requests WHERE state = ? AND event_id = ?",
                        Rejudge::State::held, contest)
      .value_or(0);
}

void set_rejudge_state(Database& database, RejudgeId id, Rejudge::State state) {
  Connection& db = database.connection();
  db.run("UPDATE rejudge_requests SET state = ? WHERE id = ?", state, id);
  if (state < Rejudge::State::applied) return;
  db.run("DELETE FROM rejudge_previews WHERE rejudge_id = ? AND (? OR failed IS NULL)", id,
         state == Rejudge::State::discarded);
  db.run(
      "DELETE FROM jobs WHERE kind = ? AND NOT EXISTS (SELECT 1 FROM rejudge_previews p "
      "WHERE p.submission_id = jobs.submission_id AND failed IS NULL)",
      std::string(preview_kind_name));
}

bool needs_preview(Database& database, SubmissionId id) {
  return database.connection().exists(
      "SELECT 1 FROM submissions WHERE id = ?1 AND standing_score IS NOT NULL AND ("
      "  EXISTS (SELECT 1 FROM contest_submissions WHERE submission_id = ?1) OR "
      "  NOT EXISTS (SELECT 1 FROM jobs WHERE submission_id = ?1 AND kind = 'grade'))",
      id);
}

void drop_previews(Database& database, SubmissionId id) {
  database.connection().run("DELETE FROM rejudge_previews WHERE submission_id = ?", id);
}

void drop_preview(Database& database, RejudgeId rejudge, SubmissionId id) {
  database.connection().run(
      "DELETE FROM rejudge_previews WHERE submission_id = ? AND rejudge_id = ?", id, rejudge);
}

void queue_preview(Database& database, RejudgeId rejudge, SubmissionId id) {
  Connection& db = database.connection();
  if (db.run("INSERT INTO rejudge_previews SELECT ?, id, NULL, NULL FROM submissions WHERE id = ?",
             rejudge, id) == 0)
    return;
  // An attempt under way may have begun on older tests.
  db.run("DELETE FROM jobs WHERE submission_id = ? AND kind = ?", id,
         std::string(preview_kind_name));
  add_job(database, preview_kind_name, Priority::rejudge, id);
}

bool awaits_preview(Database& database, SubmissionId id) {
  return database.connection().exists("SELECT 1 FROM jobs WHERE submission_id = ? AND kind = ?", id,
                                      std::string(preview_kind_name));
}

void save_preview(Database& database, SubmissionId id, const Grading& grading) {
  database.connection().run(
      "UPDATE rejudge_previews SET failed = ?, packed = ? "
      "WHERE submission_id = ? AND failed IS NULL",
      grading.verdict == Verdict::judge_error, pack(grading), id);
}

std::vector<SubmissionId> list_previewed(Database& database, RejudgeId rejudge) {
  return database.connection().values<SubmissionId>(
      "SELECT submission_id FROM rejudge_previews WHERE rejudge_id = ? ORDER BY 1", rejudge);
}

std::optional<Grading> load_preview(Database& database, RejudgeId rejudge, SubmissionId id) {
  const auto packed = database.connection().value<std::string>(
      "SELECT packed FROM rejudge_previews WHERE rejudge_id = ? AND submission_id = ?", rejudge,
      id);
  return packed ? std::optional(unpack<Grading>(*packed)) : std::nullopt;
}

void drop_explanation_jobs(Database& database, SubmissionId id) {
  database.connection().run("DELETE FROM jobs WHERE submission_id = ? AND priority IN (?, ?)", id,
                            Priority::explanation, Priority::rejudge_explanation);
}

}  // namespace grader
