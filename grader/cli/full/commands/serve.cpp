#include <nlohmann/json.hpp>

#include "base/log.hpp"
#include "cli/command.hpp"
#include "cli/full/broker_options.hpp"
#include "cli/full/daemon.hpp"
#include "web/site.hpp"

namespace grader {
namespace {

void announce(const Context& context, Site& site) {
  const std::optional<std::string> link = site.first_admin_link();
  if (link) log_info("there is no admin yet; make one with this one-time link: {}", *link);
  if (context.json()) {
    print_json(
        {{"url", site.url()}, {"setup_url", link ? nlohmann::json(*link) : nlohmann::json()}});
  }
}

}  // namespace

Command serve_command() {
  const auto options = std::make_shared<ServeOptions>();
  return {
      .name = "serve",
      .summary = "Run the daemon, which serves the site and the API, and grades the queue",
      .examples = R"(
grader serve
grader serve --listen 127.0.0.1:9000 --workers 4)",
      .details = "Ctrl-C or SIGTERM lets the gradings under way end. The queue is kept.",
      .parameters = with_broker_parameters(
          {{"--listen", &options->listen, "127.0.0.1:8080 by default", "HOST:PORT"},
           {"--workers", &options->workers, "One for each core by default; 0 for none here", "N"},
           {"--lease", &options->lease_seconds,
            "How long a remote worker may be silent; 10 by default", "SECONDS"}},
          options->broker),
      .run = [options](Context& context) {
        run_daemon(context, *options, [&](Site& site) { announce(context, site); });
        return ExitCode::done;
      }};
}

}  // namespace grader
