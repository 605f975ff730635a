#include <nlohmann/json.hpp>

#include "app/courses/sections.hpp"
#include "app/events.hpp"
#include "app/people/accounts.hpp"
#include "app/problems/problems.hpp"
#include "app/submissions/submissions.hpp"
#include "base/error.hpp"
#include "cli/command.hpp"
#include "model/json.hpp"
#include "report/csv.hpp"
#include "report/facts.hpp"
#include "report/style.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

struct ListOptions {
  std::optional<std::string> problem;
  std::optional<std::string> user;
  std::optional<std::string> verdict;
  std::string to;
  std::string section;
  bool csv = false;
};

const std::vector<std::string> list_csv_columns{"id",       "problem",      "user",   "language",
                                                "filename", "submitted_at", "status", "verdict",
                                                "score",    "stale",        "late",   "struck"};

std::string list_as_csv(const std::vector<Report>& page, bool with_headings) {
  std::string csv = with_headings ? csv_row(list_csv_columns) : "";
  for (const Report& report : page) {
    const nlohmann::json summary = summary_json(report);
    std::vector<std::string> cells;
    for (const std::string& column : list_csv_columns) {
      const nlohmann::json& value = summary.at(column);
      cells.push_back(value.is_string() ? value.get<std::string>()
                      : value.is_null() ? ""
                                        : value.dump());
    }
    csv += csv_row(cells);
  }
  return csv;
}

std::string list_as_json(const std::vector<Report>& page) {
  std::string lines;
  for (const Report& report : page) lines += json_line(summary_json(report)) + "\n";
  return lines;
}

std::string list_as_text(const std::vector<Report>& page, bool with_headings, bool colour) {
  if (page.empty()) return "";
  std::vector<TableRow> rows;
  for (const Report& report : page) {
    const auto& grading = report.grading;
    std::string notes = fmt::format("{}{}{}", is_outdated(report) ? "stale " : "",
                                    report.late ? "late " : "", report.struck ? "struck " : "");
    if (!notes.empty()) notes.pop_back();
    rows.push_back(
        {std::to_string(report.id), format_timestamp(report.submitted_at), report.user,
         report.problem, report.language, clipped(report.filename, 40),
         grading ? painted(grading->verdict, colour) : std::string(name_of(report.status)),
         grading ? format_score(grading->score) : "", painted(notes, Colour::dim, colour)});
  }
  const std::vector<Column> columns{
      {"Id", Align::right}, {"Submitted"},           {"User"}, {"Problem"}, {"Language"}, {"File"},
      {"Verdict"},          {"Score", Align::right}, {""}};
  const std::string table = table_text(columns, rows, colour);
  return with_headings ? table : table.substr(table.find('\n') + 1);
}

/// A problem that has been removed may still be listed, so names are checked only now.
void explain_empty_list(Context& context, const ListOptions& options) {
  if (options.problem) app::find_problem(context.caller(), *options.problem);
  try {
    if (options.user) app::account_of(context.caller(), *options.user);
    if (!context.json() && !options.csv) print_note("No submissions.");
  } catch (const NotFound& error) {
    print_note(fmt::format("No submissions: {}", error.what()));
  }
}

ExitCode list_matching(Context& context, const ListOptions& options) {
  require_one_format(context, options.csv);
  SubmissionFilter filter{.problem = options.problem, .limit = 10'000};
  if (options.user) filter.author = app::person_or_nobody(context.caller(), *options.user);
  const std::optional<EventRef> to = app::event_if_named(context.caller(), options.to);
  filter.authors = app::people_in(context.caller(), to, options.section);
  if (options.verdict) filter.verdict = parse_verdict(*options.verdict);
  for (bool first = true;; first = false) {
    const auto [page, next] = app::find_submissions(context.caller(), filter, to);
    if (first && page.empty()) explain_empty_list(context, options);
    print(context.json() ? list_as_json(page)
          : options.csv  ? list_as_csv(page, first)
                         : list_as_text(page, first, context.style().colour));
    if (!next) return ExitCode::done;
    filter.after = next;
  }
}

}  // namespace

Command list_command() {
  const auto options = std::make_shared<ListOptions>();
  return {
      .name = "list",
      .summary = "List submissions, oldest first",
      .examples = R"(
grader list --problem PROBLEM
grader list --user ada --verdict WA
grader list --to cs101/week1 --csv)",
      .parameters = {{"--problem", &options->problem, "Only those to this problem", "P"},
                     {"--user", &options->user, "Only this user's", "U"},
                     {"--to", &options->to, "Only those for this assignment or contest", "EVENT"},
                     {"--section", &options->section, "With --to, only this section's", "S"},
                     {"--verdict", &options->verdict,
                      "Only those that got AC, WA, TLE, MLE, OLE, RTE, CE or JE", "V"},
                     {"--csv", &options->csv, "Print CSV"}},
      .run = [options](Context& context) { return list_matching(context, *options); }};
}

}  // namespace grader
