#include "remote/worker/worker.hpp"

#include <csignal>

#include <pthread.h>

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/full/broker_options.hpp"
#include "cli/full/stop_signals.hpp"
#include "remote/worker/executor.hpp"

namespace grader {
namespace {

struct WorkerOptions {
  remote::BrokerOptions broker;
  std::optional<std::int64_t> workers;
  std::optional<std::int64_t> cache_mib;
};

ExitCode run_worker(Context& context, const WorkerOptions& options) {
  const StopSignals signals;
  const remote::BrokerAddress address = remote::parse_address(options.broker);
  Config& config = context.config();
  const std::int64_t slots = options.workers.value_or(config.workers);
  if (slots < 1 || slots > 1024) throw InputError("--workers must be from 1 to 1024");
  if (options.cache_mib > mib) throw InputError("--cache may be at most {} (1 TiB)", mib);
  config.workers = static_cast<int>(slots);

  enable_info_log();
  remote::Executor executor(config, options.cache_mib.value_or(4096) * mib);
  const std::string name = remote::new_worker_name();
  const pthread_t waiter = ::pthread_self();
  std::optional<std::string> refusal;
  {
    const remote::Worker worker(address,
                                {.name = name,
                                 .slots = config.workers,
                                 .languages = executor.working_languages(),
                                 .perform = std::bind_front(&remote::Executor::perform, &executor),
                                 .on_refusal = [&](const std::string& why) {
                                   refusal = why;
                                   ::pthread_kill(waiter, SIGINT);
                                 }});
    log_info("worker {} has {} for {}", name, counted(config.workers, "slot"), address.url());
    signals.wait();
    log_info("stopping once the gradings under way have ended");
  }
  if (refusal) throw InputError("{}", *refusal);
  return ExitCode::done;
}

}  // namespace

Command worker_command() {
  const auto options = std::make_shared<WorkerOptions>();
  return {
      .name = "worker",
      .summary = "Grade for a daemon on another machine",
      .examples = "grader worker --nats tls://broker.example.org --nats-credentials worker.creds",
      .details = "Ctrl-C or SIGTERM lets the gradings under way end.",
      .parameters = with_broker_parameters(
          {{"--workers", &options->workers, "Jobs at once; one for each core by default", "N"},
           {"--cache", &options->cache_mib, "Disk for tests, in MiB; 4096 by default", "MIB"}},
          options->broker),
      .run = [options](Context& context) { return run_worker(context, *options); }};
}

}  // namespace grader
