#include <nlohmann/json.hpp>

#include "app/status.hpp"
#include "base/text.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Json worker_view(const WorkerStatus& worker) {
  return {{"name", worker.name},
          {"place", worker.remote ? "remote" : "local"},
          {"busy", worker.busy},
          {"slots", worker.slots},
          {"jobs_done", worker.jobs_done},
          {"languages", worker.languages.empty() ? "any" : join(worker.languages, ", ")}};
}

Json job_view(const QueueEntry& job) {
  std::string work = job.priority == Priority::rejudge ? "rejudge" : job.kind;
  if (job.failures > 0) work += ", after " + counted(job.failures, "failure");
  return {{"id", job.submission != 0 ? Json(job.submission) : Json()},
          {"state", job.owner ? "Running" : "Waiting"},
          {"class", job.owner ? "pending" : "skipped"},
          {"work", work},
          {"problem", job.problem},
          {"user", job.user}};
}

Response show_queue(Call& call) {
  app::DaemonStatus status = app::daemon_status(call.caller());
  QueueSize& size = status.queue;
  int others = -size.waiting["fresh"];
  for (const auto& [kind, count] : size.waiting) others += count;
  Json view{{"machine_busy", status.machine_busy},
            {"running", size.running},
            {"submissions", size.waiting["fresh"]},
            {"others", others},
            {"any_jobs", !status.next_jobs.empty()}};
  for (const WorkerStatus& worker : status.workers) view["workers"].push_back(worker_view(worker));
  for (const QueueEntry& job : status.next_jobs) view["jobs"].push_back(job_view(job));
  return page(call, "admin_queue", "Admin", std::move(view));
}

}  // namespace

Routes admin_queue_routes() {
  return {{"GET", "/admin", Audience::admin, show_queue}};
}

}  // namespace grader::web
