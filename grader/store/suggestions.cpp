#include "store/suggestions.hpp"

#include <algorithm>
#include <map>

#include "base/digest.hpp"
#include "model/codec.hpp"
#include "model/points.hpp"
#include "store/connection.hpp"
#include "store/reviews.hpp"

namespace grader {
namespace {

/// A rejudge leaves out the work of archived courses.
bool can_change(const WorkEntry& entry) {
  return !entry.archived && entry.verdict && entry.verdict != Verdict::compile_error &&
         entry.verdict != Verdict::judge_error;
}

struct TestPreviewRow {
  bool waiting = false;
  std::optional<Verdict> verdict;
  double score = 0;
};

std::map<SubmissionId, TestPreviewRow> test_preview_rows(Connection& db, std::int64_t suggestion) {
  Query rows = db.query(
      "SELECT submission_id, EXISTS (SELECT 1 FROM jobs WHERE id = job_id), verdict, score "
      "FROM test_previews WHERE suggestion_id = ?",
      suggestion);
  std::map<SubmissionId, TestPreviewRow> found;
  while (rows.next()) {
    TestPreviewRow& row = found[rows.get<SubmissionId>()];
    rows.get(row.waiting, row.verdict, row.score);
  }
  return found;
}

void read_test_preview(Connection& db, const std::vector<WorkEntry>& work, Suggestion& suggestion) {
  std::map<SubmissionId, TestPreviewRow> rows = test_preview_rows(db, suggestion.id);
  std::map<std::pair<PersonId, EventId>, std::pair<double, double>> bests;
  std::vector<const WorkEntry*> changed;
  for (const WorkEntry& entry : work) {
    if (!can_change(entry)) continue;
    const TestPreviewRow& row = rows[entry.id];
    ++(row.verdict ? suggestion.previewed : row.waiting ? suggestion.waiting : suggestion.left_out);
    const double score = row.verdict ? row.score : entry.score;
    auto& [best, new_best] = bests[{entry.person, id_of(entry.to)}];
    best = std::max(best, entry.score);
    new_best = std::max(new_best, score);
    if (!is_same_score(score, entry.score)) changed.push_back(&entry);
  }
  for (const WorkEntry* entry : changed) {
    const TestPreviewRow& row = rows[entry->id];
    const auto [best, new_best] = bests[{entry->person, id_of(entry->to)}];
    suggestion.changes.push_back({entry->id, entry->user, entry->to, *entry->verdict, entry->score,
                                  *row.verdict, row.score, best, new_best});
  }
}

}  // namespace

std::vector<SubmissionId> list_to_stress(Database& database, const std::string& problem,
                                         bool only_new) {
  return database.connection().values<SubmissionId>(
      "SELECT latest FROM (SELECT max(id) AS latest FROM submissions "
      "  WHERE problem = ? AND verdict = 'AC' AND struck = 0 GROUP BY user_id, event_id) "
      "WHERE NOT EXISTS (SELECT 1 FROM stressed WHERE submission_id = latest "
      "  AND (? OR job_id IN (SELECT id FROM jobs))) ORDER BY latest DESC",
      problem, only_new);
}

void start_stressing(Database& database, SubmissionId id, const NewJob& job) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run("REPLACE INTO stressed VALUES (?, ?, ?, NULL)", id, job.subject.problem,
         add_job(database, job));
  transaction.commit();
}

std::optional<SubmissionId> end_stressing(Database& database, JobId job,
                                          const std::optional<std::string>& fault) {
  Connection& db = database.connection();
  db.run("UPDATE stressed SET fault = ? WHERE job_id = ?", fault, job);
  return db.value<SubmissionId>("SELECT submission_id FROM stressed WHERE job_id = ?", job);
}

std::optional<std::int64_t> add_suggestion(Database& database, const Suggestion& suggestion) {
  Connection& db = database.connection();
  const AddedTest& test = suggestion.test;
  const std::string digest = Digest().add(test.input ? *test.input : pack(test.arguments)).hex();
  if (db.exists("SELECT 1 FROM suggestions WHERE problem = ? AND digest = ?", suggestion.problem,
                digest) ||
      db.exists("SELECT 1 FROM test_previews WHERE submission_id = ? AND verdict != 'AC'",
                suggestion.submission)) {
    return std::nullopt;
  }
  return db.insert(
      "INSERT INTO suggestions (problem, digest, submission_id, failure, test) "
      "VALUES (?, ?, ?, ?, ?)",
      suggestion.problem, digest, suggestion.submission, pack(suggestion.failure), pack(test));
}

Suggestion load_suggestion(Database& database, std::int64_t id) {
  Query row = database.connection().query(
      "SELECT problem, submission_id, state, failure, test FROM suggestions WHERE id = ?", id);
  if (!row.next()) throw NotFound("there is no suggestion {}", id);
  Suggestion suggestion{.id = id};
  row.get(suggestion.problem, suggestion.submission, suggestion.state);
  suggestion.failure = unpack<Counterexample>(row.get<std::string>());
  suggestion.test = unpack<AddedTest>(row.get<std::string>());
  suggestion.test.name = fmt::format("added-{}", id);
  return suggestion;
}

Suggestions load_suggestions(Database& database, const std::string& problem) {
  Connection& db = database.connection();
  const Snapshot snapshot(db);
  Suggestions all{problem};
  for (Query rows = db.query("SELECT EXISTS (SELECT 1 FROM jobs WHERE id = job_id), fault "
                             "FROM stressed WHERE problem = ?",
                             problem);
       rows.next();) {
    const bool waiting = rows.get<bool>();
    const auto fault = rows.get<std::optional<std::string>>();
    if (!fault) ++(waiting ? all.waiting : all.stressed);
    if (fault && std::ranges::count(all.faults, *fault) == 0 && all.faults.size() < 3) {
      all.faults.push_back(*fault);
    }
  }
  const std::vector<WorkEntry> work = count_open_suggestions(database, problem) > 0
                                          ? list_work(database, problem)
                                          : std::vector<WorkEntry>();
  for (const auto id : db.values<std::int64_t>(
           "SELECT id FROM suggestions WHERE problem = ? ORDER BY state, id", problem)) {
    Suggestion& suggestion = all.list.emplace_back(load_suggestion(database, id));
    if (suggestion.state == Suggestion::State::open) read_test_preview(db, work, suggestion);
  }
  return all;
}

int count_open_suggestions(Database& database, const std::string& problem) {
  return database.connection()
      .value<int>("SELECT count(*) FROM suggestions WHERE problem = ? AND state = 0", problem)
      .value_or(0);
}

void set_suggestion_state(Database& database, std::int64_t id, Suggestion::State state) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run("UPDATE suggestions SET state = ? WHERE id = ?", state, id);
  db.run(
      "DELETE FROM jobs WHERE owner IS NULL AND id IN "
      "(SELECT job_id FROM test_previews WHERE suggestion_id = ?)",
      id);
  db.run("DELETE FROM test_previews WHERE suggestion_id = ?", id);
  transaction.commit();
}

std::vector<SubmissionId> list_to_preview(Database& database, const Suggestion& suggestion) {
  std::map<SubmissionId, TestPreviewRow> rows =
      test_preview_rows(database.connection(), suggestion.id);
  std::vector<SubmissionId> ids;
  for (const WorkEntry& entry : list_work(database, suggestion.problem)) {
    const TestPreviewRow& row = rows[entry.id];
    if (can_change(entry) && !row.waiting && !row.verdict) ids.push_back(entry.id);
  }
  return ids;
}

void start_test_preview(Database& database, std::int64_t suggestion, SubmissionId id,
                        const NewJob& job) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  db.run("REPLACE INTO test_previews VALUES (?, ?, ?, NULL, NULL)", add_job(database, job),
         suggestion, id);
  transaction.commit();
}

void end_test_preview(Database& database, JobId job, Verdict verdict, double score) {
  database.connection().run("UPDATE test_previews SET verdict = ?, score = ? WHERE job_id = ?",
                            verdict, score, job);
}

}  // namespace grader
