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
  Json view{{"machine_busy", status.machine_busy}};
  for (const auto& [label, count] : {std::pair{"running", size.running},
                                     {"submissions waiting", size.waiting["fresh"]},
                                     {"searches waiting", size.waiting["search"]},
                                     {"diagnoses waiting", size.waiting["diagnose"]},
                                     {"rejudges waiting", size.waiting["rejudge"]}}) {
    view["counts"].push_back({{"label", label}, {"value", count}});
  }
  for (const WorkerStatus& worker : status.workers) view["workers"].push_back(worker_view(worker));
  for (const QueueEntry& job : status.next_jobs) view["jobs"].push_back(job_view(job));
  return page(call, "admin_queue", "Queue and workers", std::move(view));
}

}  // namespace

Routes admin_queue_routes() {
  return {{"GET", "/admin", Audience::admin, show_queue}};
}

}  // namespace grader::web
