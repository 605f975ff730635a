#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/stop_signals.hpp"
#include "daemon/control.hpp"
#include "daemon/local_workers.hpp"

namespace grader {
namespace {

struct ServeOptions {
  std::optional<std::string> listen;
  std::optional<std::int64_t> workers;
};

ExitCode serve(Context& context, const ServeOptions& options) {
  const StopSignals signals;
  Config& config = context.config();
  if (options.workers > 1024) throw InputError("--workers may be at most 1024");
  const int worker_count = static_cast<int>(options.workers.value_or(config.workers));
  if (worker_count > 0) config.workers = worker_count;
  if (options.listen) config.server.listen = *options.listen;

  const FileLock only_daemon = become_daemon(config);
  enable_info_log();
  Service& service = context.service();
  const ControlServer control(service);
  const LocalWorkers workers(service, worker_count);
  log_info("grading {} with {}", config.data.string(), counted(worker_count, "worker"));
  signals.wait();
  log_info("stopping once the gradings under way have ended");
  return ExitCode::done;
}

}  // namespace

Command serve_command() {
  const auto options = std::make_shared<ServeOptions>();
  return {.name = "serve",
          .summary = "Run the daemon: the queue, the API and the pages",
          .details = "SIGTERM or Ctrl-C lets the gradings under way end. The queue is kept.",
          .parameters = {{"--listen", &options->listen, "127.0.0.1:8080 by default", "HOST:PORT"},
                         {"--workers", &options->workers, "One for each core by default", "N"}},
          .run = [options](Context& context) { return serve(context, *options); }};
}

}  // namespace grader
