#include <nlohmann/json.hpp>

#include "app/status.hpp"
#include "base/log.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Response health(Call& call) {
  if (call.shared.disk_probes.take("")) {
    const bool full = app::is_disk_full(call.caller());
    if (!call.shared.disk_was_full.exchange(full) && full)
      log_warning("the data folder's disk is full");
  }
  if (call.shared.disk_was_full) {
    return json_response(
        {{"status", "disk full"}, {"message", "the judge's disk is full; free some space"}}, 507);
  }
  if (app::is_database_damaged(call.caller()))
    return json_response({{"status", "damaged"}, {"message", damaged_database_notice}}, 500);
  app::check_health(call.caller());
  return json_response({{"status", "ok"}});
}

/// Values by their labels, such as {verdict="AC"}, or by "" if there are none.
using Series = std::vector<std::pair<std::string, std::int64_t>>;

std::string metric(std::string_view name, std::string_view help, const Series& series) {
  std::string text = fmt::format("# HELP grader_{0} {1}\n# TYPE grader_{0} {2}\n", name, help,
                                 name.ends_with("_total") ? "counter" : "gauge");
  for (const auto& [labels, value] : series)
    text += fmt::format("grader_{}{} {}\n", name, labels, value);
  return text;
}

Response metrics(Call& call) {
  app::DaemonStatus status = app::daemon_status(call.caller());
  StoreCounts& counts = status.counts;
  Series gradings;
  for (int i = 0; i < static_cast<int>(Verdict::skipped); ++i) {
    const auto verdict = static_cast<Verdict>(i);
    gradings.emplace_back(fmt::format("{{verdict=\"{}\"}}", code_of(verdict)),
                          counts.gradings[verdict]);
  }
  Series responses;
  for (int digit = 2; digit <= 5; ++digit) {
    responses.emplace_back(fmt::format("{{status=\"{}xx\"}}", digit),
                           call.shared.responses.at(digit));
  }
  Series slots{{"{place=\"local\"}", 0}, {"{place=\"remote\"}", 0}};
  for (const WorkerStatus& worker : status.workers) {
    slots[worker.remote ? 1 : 0].second += worker.slots;
  }
  QueueSize& queue = status.queue;
  for (const JobKind* kind : call.shared.service.dispatcher.kinds()) {
    for (const Priority priority : {Priority::urgent, Priority::rejudge}) {
      queue.waiting.try_emplace(queue_label(std::string(kind->name), priority));
    }
  }
  Series waiting;
  for (const auto& [label, count] : queue.waiting) {
    waiting.emplace_back(fmt::format("{{kind=\"{}\"}}", label), count);
  }
  return {
      .type = "text/plain; version=0.0.4; charset=utf-8",
      .body = metric("submissions_total", "Submissions stored.", {{"", counts.submissions}}) +
              metric("gradings_total", "Results stored, rejudges included.", gradings) +
              metric("users", "Users.", {{"", counts.users}}) +
              metric("jobs_waiting", "Jobs in the queue.", waiting) +
              metric("jobs_running", "Jobs under way.", {{"", queue.running}}) +
              metric("machine_busy", "1 if jobs wait for a machine that is slower than usual.",
                     {{"", status.machine_busy ? 1 : 0}}) +
              metric("database_damaged", "1 if a damaged page of the database has been met.",
                     {{"", app::is_database_damaged(call.caller()) ? 1 : 0}}) +
              metric("worker_slots", "Jobs that the workers can take at once.", slots) +
              metric("event_streams", "Open event streams.", {{"", call.shared.streams.total()}}) +
              metric("http_responses_total", "Responses since the start.", responses)};
}

}  // namespace

Routes monitoring_routes() {
  return {{"GET", "/healthz", Audience::open, health},
          {"GET", "/metrics", Audience::admin, metrics}};
}

}  // namespace grader::web
