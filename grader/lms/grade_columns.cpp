#include "lms/grade_columns.hpp"

#include <algorithm>
#include <map>
#include <string_view>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "lms/names.hpp"
#include "model/points.hpp"

namespace grader::lms {
namespace {

/// Returns a key that is the same for "Week 1" and "week1", but not for "Lab 1.2" and "Lab 12", nor
/// for "C" and "C++".
std::string title_key(const std::string& title) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  std::string key;
  std::string gap;
  for (const char c : caseless(title)) {
    if (std::string_view(" _-:.,").find(c) != std::string_view::npos) {
      gap += c;
      continue;
    }
    if (is_digit(c) && !key.empty() && is_digit(key.back())) key += gap;
    gap.clear();
    key += c;
  }
  return key;
}

std::vector<std::size_t> columns_titled(const Export& table, const std::string& title) {
  const std::string wanted = title_key(title);
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < table.headings.cells.size() && !wanted.empty(); ++i) {
    const std::string& heading = table.headings.cells[i];
    if (title_key(heading) == wanted || title_key(canvas_title(heading)) == wanted) {
      found.push_back(i);
    }
  }
  return found;
}

std::size_t column_for_one(const Export& table, const std::string& heading) {
  if (heading.empty()) {
    if (table.grade && table.maximum) return *table.grade;
    throw InputError("no column holds points, as when the assignment has a scale; choose one");
  }
  const auto found = columns_titled(table, heading);
  if (found.size() != 1) {
    throw InputError("{} the heading \"{}\"{}",
                     found.empty() ? "no column has" : "two columns have", heading,
                     suggestion(heading, table.headings.cells));
  }
  if (!table.takes_grades(found[0])) {
    throw InputError("the column \"{}\" is not for grades; choose another", heading);
  }
  return found[0];
}

std::vector<GradeColumn> canvas_columns(const Export& table,
                                        const std::vector<AssignmentGrades>& assignments,
                                        FilledSheet& result) {
  std::map<std::size_t, std::vector<const AssignmentGrades*>> claims;
  for (const AssignmentGrades& assignment : assignments) {
    for (const std::string& title : {assignment.title, assignment.name}) {
      auto found = columns_titled(table, title);
      std::erase_if(found, [&](std::size_t column) { return !table.takes_grades(column); });
      if (found.size() == 1) claims[found[0]].push_back(&assignment);
      if (!found.empty()) break;
    }
  }
  std::vector<GradeColumn> columns;
  for (const auto& [index, claimants] : claims) {
    if (claimants.size() == 1) columns.push_back({claimants[0], index});
  }
  if (columns.empty()) {
    std::vector<std::string> offered = table.headings.cells;
    std::erase_if(offered, [](auto& heading) { return canvas_title(heading).empty(); });
    throw InputError("no column has the name or title of just one assignment; choose one of: {}",
                     preview(join(offered, ", "), 400));
  }
  for (const AssignmentGrades& assignment : assignments) {
    if (std::ranges::count(columns, &assignment, &GradeColumn::assignment) > 0) continue;
    result.unmatched.push_back(
        fmt::format("The assignment {} has no column of its own.", assignment.name));
  }
  return columns;
}

/// Returns the maximum grade, which each of a worksheet's rows repeats.
std::string worksheet_maximum(const Export& table) {
  std::string maximum;
  for (const SheetRow& row : table.rows) {
    const std::string cell = row.cell(table.maximum);
    if (cell.empty() || table.id_in(row).empty()) continue;
    if (maximum.empty()) maximum = cell;
    if (cell_number(cell) != cell_number(maximum)) {
      throw InputError("row {} has another maximum than the rows above; export the sheet again",
                       row.number);
    }
  }
  return maximum;
}

std::string stated_maximum(const Export& table, std::size_t column) {
  if (table.kind == Export::Kind::moodle_worksheet) return worksheet_maximum(table);
  std::string text = table.maximums.cell(column);
  // Canvas writes two decimals. A spreadsheet may leave "1,000" of "1,000.00".
  const std::size_t mark = text.find_first_of(".,");
  if (mark != std::string::npos && text.size() == mark + 4) {
    throw InputError(
        "the maximum {} of {} could have decimals or thousands; export the sheet again", text,
        table.headings.cells[column]);
  }
  return text;
}

void read_maximum(const Export& table, const FillOptions& options, GradeColumn& column,
                  std::vector<std::string>& notes) {
  const AssignmentGrades& assignment = *column.assignment;
  const std::string stated = stated_maximum(table, column.index);
  if (!stated.empty() && !cell_number(stated)) {
    throw InputError("the maximum \"{}\" for {} is no number", preview(stated, 40),
                     assignment.name);
  }
  const std::size_t mark = stated.find_last_of(".,");
  column.decimal_comma = mark != std::string::npos && stated[mark] == ',';
  column.maximum = cell_number(stated).value_or(0);
  if (column.maximum <= 0) {
    if (options.must_scale)
      throw InputError("it states no maximum to scale {} to", assignment.name);
    column.maximum = assignment.maximum;
    notes.push_back(
        fmt::format("The sheet states no maximum for {}, so its points are out of {:g}.",
                    assignment.name, assignment.maximum));
  } else if (std::is_neq(compare_points(column.maximum, assignment.maximum))) {
    notes.push_back(
        fmt::format("{} was scaled: it is out of {:g} here and out of {:g} in the sheet.",
                    assignment.name, assignment.maximum, column.maximum));
  }
}

}  // namespace

std::string GradeColumn::text_of(double points) const {
  const double scaled = assignment->maximum > 0 ? points / assignment->maximum * maximum : points;
  const std::string text = fmt::format("{:.2f}", rounded_points(scaled, maximum, text_decimals));
  return decimal_comma ? replaced(text, ".", ",") : text;
}

std::vector<GradeColumn> find_grade_columns(const Export& table,
                                            const std::vector<AssignmentGrades>& assignments,
                                            const FillOptions& options, FilledSheet& result) {
  const bool is_worksheet = table.kind == Export::Kind::moodle_worksheet;
  std::vector<GradeColumn> columns;
  if (!is_worksheet && options.column.empty()) {
    columns = canvas_columns(table, assignments, result);
  } else if (assignments.size() == 1) {
    columns.push_back({assignments.data(), column_for_one(table, options.column)});
  } else {
    throw InputError("{} holds one assignment's grades; say which assignment",
                     is_worksheet ? "Moodle's worksheet" : "a column");
  }
  for (GradeColumn& column : columns) read_maximum(table, options, column, result.notes);
  return columns;
}

}  // namespace grader::lms
