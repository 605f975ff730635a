#include "store/activity.hpp"

#include <optional>

#include "model/codec.hpp"
#include "store/connection.hpp"

namespace grader {

JobId start_activity(Database& database, const NewJob& job, const std::string& title) {
  Connection& db = database.connection();
  Transaction transaction(db, Durability::durable);
  const JobId id = add_job(database, job);
  db.run("INSERT INTO activity (job_id, title, queued_at, problem, user_id) VALUES (?, ?, ?, ?, ?)",
         id, title, db.now(), job.subject.problem, job.user);
  transaction.commit();
  return id;
}

void end_activity(Database& database, JobId job, bool failed,
                  const std::vector<std::string>& notes) {
  database.connection().run("UPDATE activity SET failed = ?, notes = ? WHERE job_id = ?", failed,
                            pack(notes), job);
}

std::vector<Activity> list_activity(Database& database, int limit, std::optional<JobId> only,
                                    const std::optional<std::string>& problem) {
  Query rows = database.connection().query(
      "SELECT title, a.problem, a.queued_at, owner IS NOT NULL, failed, notes "
      "FROM activity a LEFT JOIN jobs j ON j.id = job_id WHERE job_id = coalesce(?, job_id) "
      "AND a.problem = coalesce(?, a.problem) ORDER BY job_id DESC LIMIT ?",
      only, problem, limit);
  std::vector<Activity> all;
  while (rows.next()) {
    Activity& activity = all.emplace_back();
    bool running = false;
    std::optional<bool> failed;
    rows.get(activity.title, activity.problem, activity.queued_at, running, failed);
    if (running) activity.state = Activity::State::running;
    if (!failed) continue;
    activity.state = *failed ? Activity::State::failed : Activity::State::done;
    activity.notes = unpack<std::vector<std::string>>(rows.get<std::string>());
  }
  return all;
}

}  // namespace grader
