#include "app/review/failures.hpp"

#include <nlohmann/json.hpp>

#include "actions/action.hpp"
#include "app/courses/sections.hpp"
#include "app/events.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/full/subcommands.hpp"
#include "report/failure_groups.hpp"

namespace grader {
namespace {

struct FailuresOptions {
  std::string problem;
  std::string event;
  std::string section;
  bool with_solvers = false;
  std::optional<std::string> group;
  std::string comment;
  std::string points;
  std::string reason;
  bool dry_run = false;
  bool yes = false;
};

ExitCode show_failures(Context& context, const FailuresOptions& options) {
  const bool marks = !(options.comment + options.points + options.reason).empty();
  if (marks && (!options.group || options.event.empty())) {
    throw InputError("to mark a group, name it with --group and its assignment with --in");
  }
  if (marks && !options.section.empty())
    throw InputError("a group is marked in every section, so leave out --section");
  if (marks) {
    run_action(context, actions::action_named("markGroup"),
               {{{"problem", options.problem},
                 {"in", options.event},
                 {"all", actions::as_typed(options.with_solvers)},
                 {"group", options.group.value_or("")},
                 {"comment", options.comment},
                 {"points", options.points},
                 {"reason", options.reason},
                 {"dry_run", actions::as_typed(options.dry_run)}}},
               options.yes);
    return ExitCode::done;
  }
  app::Scope scope = app::problem_scope(context.caller(), options.problem,
                                        app::event_if_named(context.caller(), options.event));
  scope.people = app::people_in(context.caller(), scope.event, options.section);
  Failures failures = app::group_failures(context.caller(), scope, options.with_solvers);
  if (options.group) failures.groups = {app::group_in(failures, *options.group)};
  if (context.json()) {
    for (const FailureGroup& group : failures.groups) print_json(failure_group_json(group));
  } else {
    print(failures_text(failures, context.style()));
  }
  return ExitCode::done;
}

}  // namespace

Command failures_command() {
  const auto options = std::make_shared<FailuresOptions>();
  return {
      .name = "failures",
      .summary = "Group the students' latest failures by cause, and mark a whole group",
      .examples = R"(
grader failures PROBLEM --in cs101/week3
grader failures PROBLEM --in cs101/week3 --group 4f09c2 --comment "Try N = 3.")",
      .parameters = {{"PROBLEM", &options->problem, "See `grader problems`", "", true},
                     {"--in", &options->event, "Only the work for this assignment or contest",
                      "EVENT"},
                     {"--section", &options->section, "Only this section's", "S"},
                     {"--all", &options->with_solvers, "Also those who have solved it"},
                     {"--group", &options->group, "Only this group", "ID"},
                     {"--comment", &options->comment, "Comment on each of its submissions", "TEXT"},
                     {"--points", &options->points, "Give each of its students these points", "N"},
                     {"--reason", &options->reason, "For the points; the students read it", "TEXT"},
                     {"--dry-run", &options->dry_run, "Only list whose points would fall"},
                     {"--yes", &options->yes, "Do not ask first at a terminal"}},
      .run = [options](Context& context) { return show_failures(context, *options); }};
}

}  // namespace grader
