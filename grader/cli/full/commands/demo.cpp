#include "app/teaching/demo.hpp"

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/temp_folder.hpp"
#include "cli/command.hpp"
#include "cli/full/daemon.hpp"
#include "web/site.hpp"

namespace grader {
namespace {

void announce_demo(const Context& context, const Site& site, const app::DemoAccounts& accounts) {
  if (context.json()) {
    const auto json_of = [](const app::Credential& account) {
      return nlohmann::json{{"user", account.user.name}, {"password", account.secret}};
    };
    print_json({{"url", site.url()},
                {"teacher", json_of(accounts.teacher)},
                {"student", json_of(accounts.student)}});
    return;
  }
  print(
      fmt::format("\nA demo with a made-up class and contest is at {0}\n"
                  "  as their teacher: {1}, with the password {2}\n"
                  "  as a student:     {3}, with the password {4}\n"
                  "Their work is being graded now. Then {0}/submissions/1 shows a line to repair.\n"
                  "Ctrl-C ends the demo and deletes all of it.\n\n",
                  site.url(), accounts.teacher.user.name, accounts.teacher.secret,
                  accounts.student.user.name, accounts.student.secret));
}

void run_demo(const Context& given, const ServeOptions& options) {
  // The bundled config names no folder of the user's.
  const TempFolder data;
  Context context(
      {.config = shared_file("config.yaml"), .data = data.path(), .json = given.json()});
  context.config().server.is_demo = true;
  // Precompiling in the background could outlast the demo, and make its data folder again.
  context.config().header_cache_size = 0;
  run_daemon(context, options, [&](const Site& site) {
    announce_demo(context, site, app::add_demo(context.caller()));
  });
}

}  // namespace

Command demo_command() {
  const auto options = std::make_shared<ServeOptions>(ServeOptions{.listen = "127.0.0.1:0"});
  return {.name = "demo",
          .summary = "Try a throw-away judge with a made-up class and contest",
          .examples = "grader demo",
          .details =
              "It has a temporary data folder and the default settings, whatever --data and\n"
              "--config say.",
          .parameters = {{"--listen", &options->listen, "A free port of 127.0.0.1 by default",
                          "HOST:PORT"}},
          .run = [options](Context& context) {
            run_demo(context, *options);
            return ExitCode::done;
          }};
}

}  // namespace grader
