#include "actions/action.hpp"
#include "cli/command.hpp"
#include "cli/full/subcommands.hpp"

namespace grader {

Command strike_command() {
  Command command = command_of(actions::action_named("strike"));
  command.examples = "grader strike 7 8\ngrader strike 7 --undo";
  return command;
}

}  // namespace grader
