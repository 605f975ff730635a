#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "cli/command.hpp"
#include "report/problem_text.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

ExitCode show_problem(Context& context, const std::string& id) {
  const auto problem = context.catalog().problem(id);
  if (context.json()) {
    print_json(problem_json(*problem, true));
  } else {
    print(problem_text(*problem, context.style()));
  }
  return ExitCode::done;
}

/// A mistake in one problem does not hide the others.
ExitCode list_problems(Context& context) {
  ExitCode code = ExitCode::done;
  std::vector<TableRow> rows;
  for (const std::string& id : context.catalog().ids()) {
    try {
      const auto problem = context.catalog().problem(id);
      if (context.json()) print_json(problem_json(*problem, false));
      rows.push_back({id, problem->title, format_duration(problem->time_limit),
                      format_bytes(problem->memory_limit), fmt::format("{}", problem->points)});
    } catch (const InputError& error) {
      print_note(fmt::format("grader: {}", error.what()));
      code = ExitCode::bad_input;
    }
  }
  for (const std::string& note : context.catalog().misplaced()) print_note("grader: " + note);
  if (context.json()) return code;
  print(table_text({{"Problem"},
                    {"Title"},
                    {"Time", Align::right},
                    {"Memory", Align::right},
                    {"Points", Align::right}},
                   rows, context.style().colour));
  return code;
}

}  // namespace

Command problems_command() {
  const auto id = std::make_shared<std::optional<std::string>>();
  return {.name = "problems",
          .summary = "List the problems, or print one statement",
          .examples = R"(
grader problems
grader problems PROBLEM)",
          .details = "To open, hide or remove one, see `grader problem --help`.",
          .parameters = {{"PROBLEM", id.get(), "The problem whose statement to print"}},
          .run = [id](Context& context) {
            return *id ? show_problem(context, **id) : list_problems(context);
          }};
}

}  // namespace grader
