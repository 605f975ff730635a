#include "cli/full/daemon.hpp"

#include "app/campus/platform_sync.hpp"
#include "app/courses/exams/collecting.hpp"
#include "app/problems/uploads/uploads.hpp"
#include "app/review/similar.hpp"
#include "app/review/suggestions.hpp"
#include "app/submissions/rejudging.hpp"
#include "base/error.hpp"
#include "base/file_lock.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "cli/full/stop_signals.hpp"
#include "dispatch/control.hpp"
#include "dispatch/local_workers.hpp"
#include "remote/server/remote_workers.hpp"
#include "web/site.hpp"

namespace grader {
namespace {

std::optional<remote::BrokerAddress> broker_of(const ServeOptions& options) {
  if (options.broker == remote::BrokerOptions{} && !options.lease_seconds) return std::nullopt;
  return remote::parse_address(options.broker);
}

Duration lease_of(const ServeOptions& options) {
  if (!options.lease_seconds) return remote::default_lease;
  if (*options.lease_seconds < 1 || *options.lease_seconds > 600) {
    throw InputError("--lease must be from 1 to 600 seconds");
  }
  return std::chrono::seconds(*options.lease_seconds);
}

/// For `backup`, which may be run from another folder. A full disk must not stop the daemon.
void note_config(const Config& config) {
  std::error_code error;
  if (fs::read_symlink(config.daemon_config(), error) == config.file) return;
  fs::remove(config.daemon_config(), error);
  fs::create_symlink(config.file, config.daemon_config(), error);
}

}  // namespace

void run_daemon(Context& context, const ServeOptions& options,
                const std::function<void(Site&)>& on_ready) {
  const StopSignals signals;
  Config& config = context.config();
  if (options.workers > 1024) throw InputError("--workers may be at most 1024");
  const int worker_count = static_cast<int>(options.workers.value_or(config.workers));
  if (worker_count > 0) config.workers = worker_count;
  if (options.listen) config.server.listen = *options.listen;
  const std::optional<remote::BrokerAddress> broker = broker_of(options);
  const Duration lease = lease_of(options);

  const FileLock only_daemon = become_daemon(config);
  note_config(config);
  enable_info_log();
  Service& service = context.service();
  require_isolation(service.judge);
  service.catalog.read_all();
  app::enable_imports(context);
  app::enable_comparisons(context);
  // Before the workers, so that the pages are still served while those finish.
  Site site(service);
  const ControlServer control(service);
  std::optional<remote::RemoteWorkers> remote_workers;
  if (broker) remote_workers.emplace(service, *broker, lease);
  const LocalWorkers workers(service, worker_count);
  const app::IdleStress idle_stress(service);
  const std::jthread settling = app::keep_settling_rejudges(service);
  const std::jthread collecting = app::keep_collecting_drafts(service);
  const std::jthread syncing = app::keep_platforms_in_step(service);
  log_info("listening on {}", site.url());
  on_ready(site);
  if (broker) log_info("remote workers can join through {}", broker->url());
  log_info("grading {} with {}", config.data.string(), counted(worker_count, "worker"));
  signals.wait();
  log_info("stopping once the gradings under way have ended");
  if (remote_workers) remote_workers->stop();
}

}  // namespace grader
