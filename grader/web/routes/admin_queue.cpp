#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "report/style.hpp"
#include "report/view.hpp"
#include "store/queue.hpp"
#include "web/views.hpp"

namespace grader::web {
namespace {

Json worker_view(const WorkerStatus& worker) {
  return {{"name", worker.name},
          {"place", worker.remote ? "remote" : "local"},
          {"busy", worker.working_on.size()},
          {"slots", worker.slots},
          {"jobs_done", worker.jobs_done},
          {"languages", worker.languages.empty() ? "any" : join(worker.languages, ", ")}};
}

Json job_view(const QueueEntry& job) {
  std::string work = job.work == Job::Work::search ? "search" : job.rejudge ? "rejudge" : "grade";
  if (job.failures > 0) work += ", after " + counted(job.failures, "failure");
  return {{"id", job.submission},
          {"state", job.owner ? "Running" : "Waiting"},
          {"class", job.owner ? "pending" : "skipped"},
          {"work", work},
          {"problem", job.problem},
          {"user", job.user}};
}

Response show_queue(Call& call) {
  const QueueSize size = queue_size(call.database());
  Json view;
  for (const auto& [label, count] : {std::pair{"running", size.running},
                                     {"submissions waiting", size.fresh},
                                     {"searches waiting", size.searches},
                                     {"rejudges waiting", size.rejudges}}) {
    view["counts"].push_back({{"label", label}, {"value", count}});
  }
  for (const WorkerStatus& worker : call.service().roster.workers())
    view["workers"].push_back(worker_view(worker));
  for (const QueueEntry& job : list_queue(call.database(), 25))
    view["jobs"].push_back(job_view(job));
  return page(call, "admin_queue", "Queue and workers", std::move(view));
}

Json chore_view(const Activity::Entry& entry) {
  constexpr std::array states{"Waiting", "Running", "Done", "Failed"};
  constexpr std::array classes{"skipped", "pending", "ac", "wa"};
  const auto state = static_cast<std::size_t>(entry.state);
  return {{"title", entry.title},
          {"state", states.at(state)},
          {"class", classes.at(state)},
          {"began", time_view(entry.began)},
          {"lines", entry.lines}};
}

Json result_view(Verdict verdict, double score) {
  Json view = verdict_view(verdict);
  view["score"] = format_score(score);
  return view;
}

void add_rejudges(Json& view, Database& database) {
  constexpr int most_rejudges = 2000;
  const std::vector<Report> rejudged = list_rejudged(database, most_rejudges);
  std::size_t changed = 0;
  for (const Report& report : rejudged) {
    if (!report.grading || report.history.empty()) continue;
    const PastResult& before = report.history.back();
    const Grading& after = *report.grading;
    if (before.verdict == after.verdict && before.score == after.score) continue;
    ++changed;
    view["changes"].push_back({{"id", report.id},
                               {"user", report.user},
                               {"problem", report.problem},
                               {"graded", time_view(after.graded_at)},
                               {"before", result_view(before.verdict, before.score)},
                               {"after", result_view(after.verdict, after.score)}});
  }
  view["any_changes"] = changed > 0;
  view["rejudged"] = rejudged.empty() ? "Nothing has been rejudged."
                                      : fmt::format("{} of the latest {} changed.", changed,
                                                    counted(rejudged.size(), "rejudged result"));
}

Response show_activity(Call& call) {
  // Read first: a rejudge that ends in between is then either awaited or listed.
  const QueueSize size = queue_size(call.database());
  Json view{{"waiting", size.rejudges > 0 ? Json(size.rejudges) : Json()}};
  bool unsettled = size.rejudges + size.running > 0;
  for (const Activity::Entry& entry : call.shared.activity.entries()) {
    view["chores"].push_back(chore_view(entry));
    unsettled = unsettled || entry.state < Activity::State::done;
  }
  view["unsettled"] = unsettled;
  add_rejudges(view, call.database());
  if (const auto queued = query_number(call, "queued")) {
    view["notice"] = fmt::format("Queued {} to be graded again.", counted(*queued, "submission"));
  }
  return page(call, "admin_activity", "Activity", std::move(view));
}

}  // namespace

Routes admin_queue_routes() {
  return {{"GET", "/admin", Access::admin, show_queue},
          {"GET", "/admin/activity", Access::admin, show_activity, &Lanes::admin}};
}

}  // namespace grader::web
