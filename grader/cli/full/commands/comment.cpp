#include "cli/command.hpp"
#include "cli/full/subcommands.hpp"

namespace grader {

Command comment_command() {
  return {.name = "comment",
          .summary = "Comment on work that was handed in for a course",
          .examples = R"(
grader comment add 7 "This loop misses N = 3." --line 12
grader comment remove 7 1)",
          .subcommands = with_actions("comment")};
}

}  // namespace grader
