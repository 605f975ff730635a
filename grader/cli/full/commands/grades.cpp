#include <memory>

#include <nlohmann/json.hpp>

#include "app/courses/downloads/student_reports.hpp"
#include "app/courses/filling.hpp"
#include "app/courses/gradebook.hpp"
#include "app/courses/sections.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/status_line.hpp"
#include "lms/sheet.hpp"
#include "report/coursework.hpp"
#include "report/csv.hpp"
#include "report/people.hpp"
#include "report/reasons.hpp"

namespace grader {
namespace {

struct GradesOptions {
  std::string path;
  std::string section;
  bool csv = false;
  std::optional<std::string> reports;
  std::optional<std::string> sheet;
  lms::FillOptions fill;
};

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

/// It also says if any grade may yet change.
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

ExitCode fill_sheet(Context& context, const GradesOptions& options, const std::string& file) {
  if (options.csv || options.reports || !options.section.empty())
    throw InputError("--fill takes no --csv, --reports or --section");
  const lms::FilledSheet sheet =
      app::fill_in_grades(context.caller(), app::find_gradebook(context.caller(), options.path),
                          read_user_file(file, lms::sheet_limit), file, options.fill);
  context.json() ? print_json(filled_sheet_json(sheet)) : print(sheet.bytes);
  for (const std::string& line : sheet.notes) print_note(line);
  for (const std::string& line : sheet.unmatched) print_note(line);
  print_note(fmt::format("Filled in for {}. The sheet was read as {}.",
                         counted(sheet.students, "student"), sheet.encoding));
  return sheet.unmatched.empty() ? ExitCode::done : ExitCode::rejected;
}

ExitCode write_reports(Context& context, const GradesOptions& options, const std::string& file) {
  if (options.csv) throw InputError("choose one of --csv and --reports");
  const Gradebook book = noted_gradebook(context, options);
  StatusLine status;
  app::write_student_reports(context.caller(), book, file, [&](std::size_t done) {
    status.show("Writing the reports", static_cast<int>(done), static_cast<int>(book.lines.size()));
  });
  status.clear();
  print_news(
      context.json(), {{"file", file}, {"students", book.lines.size()}},
      fmt::format("{} has a folder for each of {}.", file, counted(book.lines.size(), "student")));
  return ExitCode::done;
}

}  // namespace

Command grades_command() {
  const auto options = std::make_shared<GradesOptions>();
  Command command{.name = "grades",
                  .summary = "Print the grades of a course, or of one assignment"};
  command.examples = R"(
grader grades cs101
grader grades cs101 --csv > grades.csv
grader grades cs101/week1 --fill worksheet.csv > filled.csv)";
  command.parameters = {
      {"COURSE", &options->path, "COURSE, or COURSE/NAME", "", true},
      {"--section", &options->section, "Only this section's students", "S"},
      {"--csv", &options->csv, "Print CSV for a spreadsheet"},
      {"--fill", &options->sheet,
       "Print Moodle's worksheet or Canvas's gradebook with the grades in it", "SHEET"},
      {"--column", &options->fill.column, "The sheet's column for one assignment", "HEADING"},
      {"--encoding", &options->fill.encoding, "The sheet's, such as windows-1250", "E"},
      {"--scale", &options->fill.must_scale, "Refuse a sheet that states no maximum to scale to"},
      {"--reports", &options->reports,
       "Write each student's reports, as they may see them, to a zip", "FILE"}};
  command.run = [options](Context& context) {
    if (options->sheet) return fill_sheet(context, *options, *options->sheet);
    if (options->fill.must_scale || !options->fill.column.empty() ||
        !options->fill.encoding.empty()) {
      throw InputError("--column, --encoding and --scale go with --fill");
    }
    if (options->reports) return write_reports(context, *options, *options->reports);
    require_one_format(context, options->csv);
    print_gradebook(context, noted_gradebook(context, *options), options->csv);
    return ExitCode::done;
  };
  return command;
}

}  // namespace grader
