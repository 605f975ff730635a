#include <nlohmann/json.hpp>
#include <unistd.h>

#include "app/submissions/submissions.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "model/json.hpp"

namespace grader {
namespace {

struct ReportOptions {
  std::optional<std::int64_t> id;
  bool html = false;
  bool source = false;
  bool as_student = false;
  bool all_tests = false;
};

SubmissionId latest_submission(const app::Caller& caller) {
  const auto latest = app::find_submissions(caller, {.newest_first = true, .limit = 1}).reports;
  if (latest.empty()) throw NotFound("nothing has been submitted yet; try `grader submit`");
  return latest.front().id;
}

/// Byte for byte into a file or pipe, and as harmless text on a terminal.
void print_source(const Program& program) {
  const bool terminal = ::isatty(STDOUT_FILENO) != 0;
  for (const SourceFile& file : program.files) {
    if (program.files.size() > 1) print(fmt::format("==> {} <==\n", harmless_line(file.name)));
    print(terminal ? harmless(text_or_bytes(file.bytes)) : file.bytes);
    if (program.files.size() > 1) print("\n");
  }
}

ExitCode show_report(Context& context, const ReportOptions& options) {
  if (options.html && (options.source || context.json())) {
    throw InputError("--html goes with neither --source nor --json");
  }
  const SubmissionId id = options.id ? *options.id : latest_submission(context.caller());
  if (options.source) {
    const Program program = app::source_of(context.caller(), id);
    context.json() ? print_json(program) : print_source(program);
    return ExitCode::done;
  }
  const Report report = options.as_student ? app::authors_report_of(context.caller(), id)
                                           : app::report_of(context.caller(), id);
  if (options.html) {
    print(report_page(report, app::source_of(context.caller(), id)));
  } else if (context.json()) {
    print_json(report);
  } else {
    TextStyle style = context.style();
    style.every_test = options.all_tests;
    print(report_text(report, style) + explanations_text(report, style));
  }
  return ExitCode::done;
}

}  // namespace

Command report_command() {
  const auto options = std::make_shared<ReportOptions>();
  return {
      .name = "report",
      .summary = "Print a stored report, or its source",
      .examples = R"(
grader report
grader report 7 --all
grader report 7 --html > report.html)",
      .parameters = {{"ID", &options->id, "Its number in `grader list`; the latest by default"},
                     {"--html", &options->html, "As one page that needs no other file"},
                     {"--as-student", &options->as_student, "Show only what its author may see"},
                     {"--source", &options->source, "Print the source as it was submitted"},
                     {"--all", &options->all_tests, "Show every test"}},
      .run = [options](Context& context) { return show_report(context, *options); }};
}

}  // namespace grader
