#include "cli/grades.hpp"

#include <nlohmann/json.hpp>

#include "app/courses/gradebook.hpp"
#include "app/courses/sections.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "report/coursework.hpp"
#include "report/csv.hpp"
#include "report/reasons.hpp"

namespace grader {
namespace {

void print_gradebook(Context& context, const Gradebook& book, bool csv) {
  if (context.json()) {
    for (const GradeLine& line : book.lines) print_json(grade_line_json(book, line));
  } else if (csv) {
    print(csv_download(gradebook_csv(book)));
  } else if (book.lines.empty()) {
    print_note("The course has no students yet; `grader course enroll` adds them.");
  } else {
    print(gradebook_text(book, context.style().colour));
  }
}

}  // namespace

Gradebook noted_gradebook(Context& context, const GradesOptions& options) {
  Gradebook book = app::find_gradebook(context.caller(), options.path);
  const auto [unfinished, unplaced] = app::unsettled_in(context.caller(), book);
  if (unfinished > 0) print_note(unsettled_note(unfinished));
  for (const std::string& note : outdone_notes(book)) print_note(note);
  for (const std::string& note : rule_notes(book)) print_note(note);
  app::keep_section(context.caller(), book, options.section);
  if (unplaced > 0) {
    print_note(fmt::format(
        "Some grades may be too low, with {} not yet placed; see `grader assignment place`.",
        counted(unplaced, "solution")));
  }
  return book;
}

Command plain_grades_command(const std::shared_ptr<GradesOptions>& options) {
  return {.name = "grades",
          .summary = "Print the grades of a course, or of one assignment",
          .parameters = {{"COURSE", &options->path, "COURSE, or COURSE/NAME", "", true},
                         {"--section", &options->section, "Only this section's students", "S"},
                         {"--csv", &options->csv, "Print CSV for a spreadsheet"}},
          .run = [options](Context& context) {
            require_one_format(context, options->csv);
            print_gradebook(context, noted_gradebook(context, *options), options->csv);
            return ExitCode::done;
          }};
}

}  // namespace grader
