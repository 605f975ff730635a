#include "cli/command.hpp"
#include "cli/full/subcommands.hpp"

namespace grader {

Command problem_command() {
  return {.name = "problem",
          .summary = "Open, hide, share, revert or remove a problem",
          .examples = R"(
grader problem open PROBLEM
grader problem hide PROBLEM
grader problem share PROBLEM --course cs101
grader problem schedule PROBLEM --opens 2027-03-01T09:00
grader problem history PROBLEM
grader problem diff PROBLEM 2 5
grader problem revert PROBLEM 2
grader problem transfer PROBLEM --owner tess
grader problem remove PROBLEM)",
          .details =
              "`grader problems` lists the problems, and prints their statements.\n"
              "`grader new` and `grader import` make one.",
          .subcommands = with_actions("problem")};
}

}  // namespace grader
