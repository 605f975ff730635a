#include "cli/command.hpp"
#include "cli/full/subcommands.hpp"

namespace grader {

Command problem_command() {
  return {.name = "problem",
          .summary = "Open, hide, share, revert or remove a problem",
          .details = "To replace one:\n  grader import PATH --id PROBLEM --replace",
          .subcommands = with_actions("problem")};
}

}  // namespace grader
