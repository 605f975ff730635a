#include <utility>

#include <nlohmann/json.hpp>

#include "app/permissions.hpp"
#include "app/submissions/redaction.hpp"
#include "app/submissions/submissions.hpp"
#include "base/log.hpp"
#include "model/json.hpp"
#include "web/auth/guards.hpp"
#include "web/auth/quota.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

/// One reader of one submission's events. Its connection owns it, and only the streams pool uses
/// it.
struct EventStream {
  app::Actor reader;
  std::weak_ptr<Exchange> exchange;
  SubmissionId id = 0;
  Feedback feedback = Feedback::verdict;
  Quota::Ticket ticket;
  ProgressFeed::Subscription subscription;
  bool graded = false;
  bool ended = false;
  std::optional<Progress::Stage> stage;

  void send(std::string_view name, const Json& data) const {
    if (const auto open = exchange.lock()) {
      open->send(fmt::format("event: {}\ndata: {}\n\n", name, json_line(data)));
    }
  }

  void end() {
    ended = true;
    if (const auto open = exchange.lock()) open->end_stream();
  }

  void send_report(app::Backend& backend) {
    const Report report = app::report_of({backend, reader, backend.judge().clock.now()}, id);
    send("report", report);
    graded = report.status == Status::done;
    if (graded && !report.searching) end();
  }

  void tell(app::Backend& backend, const std::optional<Progress>& step) {
    if (ended) return;
    try {
      if (!step) return send_report(backend);
      // The report may have overtaken steps that waited in the pool.
      if (graded) return;
      // The number of progress events would tell how many tests have passed.
      if (feedback == Feedback::verdict && std::exchange(stage, step->stage) == step->stage) return;
      send("progress", app::redacted(*step, feedback));
    } catch (const app::Forbidden&) {
      // Its author's time in an exam has ended meanwhile.
      end();
    } catch (const std::exception& error) {
      log_warning("the events of submission {}: {}", id, error.what());
      end();
    }
  }
};

Response get_events(Call& call) {
  const Report summary = app::summary_of(call.caller(), call.submission_id());
  Quota::Ticket ticket = call.shared.streams.take(call.user_name());
  if (!ticket) throw HttpError(429, "you have too many event streams open; close some");
  const auto stream = std::make_shared<EventStream>(
      EventStream{call.actor, call.exchange, summary.id, app::feedback_for(call.caller(), summary),
                  std::move(ticket)});
  // Subscribing before the report is loaded leaves no moment in which a change could be missed.
  stream->subscription = call.shared.service.feed.subscribe(
      summary.id, [&pool = call.shared.pools.streams,
                   weak = std::weak_ptr(stream)](const std::optional<Progress>& step) {
        pool.post([weak, step](app::Backend& backend) {
          if (const auto alive = weak.lock()) alive->tell(backend, step);
        });
      });
  Response head{.type = "text/event-stream", .headers = {{"X-Accel-Buffering", "no"}}};
  add_standard_headers(head);
  call.exchange->start_stream(head, stream);
  if (call.request().method == "HEAD") stream->end();
  stream->tell(*call.backend, std::nullopt);
  ++call.shared.responses.at(2);
  return answered_later();
}

}  // namespace

Routes event_routes() {
  return {
      {"GET", "/api/v1/submissions/{}/events", Audience::user, get_events, &ThreadPools::streams}};
}

}  // namespace grader::web
