#include "store/queue_status.hpp"

#include "store/connection.hpp"

namespace grader {
namespace {

void append_entries(Query&& rows, std::vector<QueueEntry>& entries) {
  while (rows.next()) {
    QueueEntry& entry = entries.emplace_back();
    rows.get(entry.kind, entry.priority, entry.submission, entry.problem, entry.user,
             entry.language, entry.failures, entry.interruptions, entry.queued_at, entry.owner,
             entry.claimed_at);
  }
}

}  // namespace

std::string queue_label(const std::string& kind, Priority priority) {
  if (kind != grade_kind_name) return kind;
  return priority == Priority::rejudge ? "rejudge" : "fresh";
}

QueueSize queue_size(Database& database) {
  Query rows = database.connection().query(
      "SELECT kind, priority, owner IS NOT NULL, count(*) FROM jobs GROUP BY 1, 2, 3");
  QueueSize size;
  while (rows.next()) {
    const auto kind = rows.get<std::string>();
    const std::string label = queue_label(kind, rows.get<Priority>());
    int& count = rows.get<bool>() ? size.running : size.waiting[label];
    count += rows.get<int>();
  }
  return size;
}

std::vector<QueueEntry> list_queue(Database& database, int limit) {
  Connection& db = database.connection();
  const std::string select =
      "SELECT kind, j.priority, submission_id, problem, "
      "  (SELECT name FROM users WHERE id = j.user_id), "
      "  j.language, failures, interruptions, queued_at, owner, claimed_at FROM ";
  const Snapshot snapshot(db);
  std::vector<QueueEntry> entries;
  append_entries(db.query(select + "jobs j WHERE owner IS NOT NULL ORDER BY owner, j.id"), entries);
  append_entries(
      db.query(select +
                   "(SELECT * FROM turns INDEXED BY turns_in_order WHERE first_job IS NOT NULL "
                   "  ORDER BY priority, used, first_job LIMIT ?1) t "
                   "CROSS JOIN jobs j ON j.id IN (SELECT id FROM jobs INDEXED BY jobs_waiting "
                   "  WHERE (priority, user_id, language) = (t.priority, t.user_id, t.language) "
                   "  AND owner IS NULL ORDER BY id LIMIT ?1) "
                   "ORDER BY t.priority, "
                   "  row_number() OVER (PARTITION BY t.priority, t.user_id ORDER BY j.id), "
                   "  t.used, j.id LIMIT ?1",
               limit),
      entries);
  return entries;
}

bool has_job_of_kind(Database& database, const std::string& kind) {
  return database.connection().exists("SELECT 1 FROM jobs WHERE kind = ?", kind);
}

}  // namespace grader
