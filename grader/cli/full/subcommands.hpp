#pragma once

#include <memory>
#include <string>
#include <vector>

#include "actions/action.hpp"
#include "cli/command.hpp"

namespace grader {

/// A subcommand that runs on `options`, which its parameters point into.
template <typename Options>
Command subcommand(const std::shared_ptr<Options>& options, const char* verb, const char* summary,
                   const std::vector<Parameter>& parameters,
                   void (*run)(Context&, const Options&)) {
  return {.name = verb,
          .summary = summary,
          .parameters = parameters,
          .run = [options, run](Context& context) {
            run(context, *options);
            return ExitCode::done;
          }};
}

Command command_of(const actions::Action& action);

/// The subcommands that the actions give to `command`, and then `others`.
std::vector<Command> with_actions(const std::string& command,
                                  const std::vector<Command>& others = {});

void print_dry_run(Context& context, const app::Preview& preview);

/// Lists whose points or rank would fall, and asks at a terminal unless `yes`. Then it performs the
/// action.
actions::Result perform_agreed(Context& context, const actions::Action& action,
                               const actions::Values& values, bool yes);

/// The same, and it prints the result or the dry run.
void run_action(Context& context, const actions::Action& action, const actions::Values& values,
                bool yes = false);

Command place_subcommand();
Command marks_subcommand();
std::vector<Command> standings_subcommands();

}  // namespace grader
