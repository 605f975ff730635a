#include <memory>
#include <optional>
#include <string>

#include "actions/marking.hpp"
#include "app/courses/assignments.hpp"
#include "base/unicode.hpp"
#include "cli/full/subcommands.hpp"

namespace grader {
namespace {

struct MarkingListOptions {
  std::string path;
  std::optional<std::string> section;
};

void print_marks(Context& context, const MarkingListOptions& options) {
  const app::Caller caller = context.caller();
  const Assignment assignment = app::find_assignment(caller, options.path);
  const auto lines = app::marking_lines(
      caller, assignment,
      actions::among_section(caller, assignment.course.id, options.section.value_or("")));
  for (const app::MarkingLine& line : lines) {
    if (context.json()) print_json(actions::marking_line_json(assignment, line));
  }
  const auto [columns, rows] = actions::marking_table(assignment, lines);
  print_table(context, columns, rows, "The course has no students.");
  if (!context.json()) print(actions::marking_progress(lines) + '\n');
}

void print_used_comments(Context& context, const std::string& path) {
  const app::Caller caller = context.caller();
  std::vector<TableRow> rows;
  for (const UsedComment& used : app::used_comments(caller, app::find_assignment(caller, path))) {
    if (context.json()) print_json(actions::used_comment_json(used));
    rows.push_back({std::to_string(used.uses), used.problem, harmless_line(used.text)});
  }
  print_table(context, {{"Uses", Align::right}, {"Problem"}, {"Comment"}}, rows,
              "No comment has been written yet.");
}

}  // namespace

Command marks_subcommand() {
  const auto options = std::make_shared<MarkingListOptions>();
  return subcommand(options, "marks", "List the rubric's marks, and who is still to be marked",
                    {{"ASSIGNMENT", &options->path, "COURSE/NAME", "", true},
                     {"--section", &options->section, "Only in this section", "S"}},
                    print_marks);
}

Command used_comments_subcommand() {
  const auto path = std::make_shared<std::string>();
  return subcommand(path, "list", "List an assignment's comments, the most used first",
                    {{"ASSIGNMENT", path.get(), "COURSE/NAME", "", true}}, print_used_comments);
}

}  // namespace grader
