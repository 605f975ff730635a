#include <memory>
#include <optional>
#include <string>

#include "actions/marking.hpp"
#include "app/courses/assignments.hpp"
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

}  // namespace

Command marks_subcommand() {
  const auto options = std::make_shared<MarkingListOptions>();
  return subcommand(options, "marks", "List the rubric's marks, and who is still to be marked",
                    {{"ASSIGNMENT", &options->path, "COURSE/NAME", "", true},
                     {"--section", &options->section, "Only in this section", "S"}},
                    print_marks);
}

}  // namespace grader
