#include "cli/command.hpp"
#include "cli/full/subcommands.hpp"

namespace grader {

Command comment_command() {
  return {.name = "comment",
          .summary = "Comment on work that was handed in for a course",
          .details = "Example:\n  grader comment add 7 \"This loop misses N = 3.\" --line 12",
          .subcommands = with_actions("comment", {used_comments_subcommand()})};
}

}  // namespace grader
