#include "report/coursework.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"
#include "model/json.hpp"
#include "report/csv.hpp"
#include "report/json_values.hpp"
#include "report/reasons.hpp"
#include "report/style.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

nlohmann::json person_json(const Member& member) {
  return {{"user", member.user},
          {"name", member.name()},
          {"external_id", nullable_text(member.external_id)},
          {"email", nullable_text(member.email)},
          {"sections", member.sections}};
}

nlohmann::json percent_json(const Percent& percent) {
  const auto or_null = [](std::optional<double> value) {
    return value ? json_points(*value, 100) : nlohmann::json();
  };
  return {{"percent", or_null(percent.in_all)}, {"percent_so_far", or_null(percent.so_far)}};
}

nlohmann::json course_parts_json(const Gradebook& book, const GradeLine& line) {
  nlohmann::json json = percent_json(line.percent);
  json["categories"] = json["late_days_spent"] = nlohmann::json::object();
  json["dropped"] = nlohmann::json::array();
  for (std::size_t i = 0; i < line.categories.size(); ++i)
    json["categories"][book.course.rules.categories[i].name] = percent_json(line.categories[i]);
  for (std::size_t i = 0; i < book.assignments.size(); ++i) {
    const Standing& row = line.assignments[i];
    if (row.dropped) json["dropped"].push_back(book.assignments[i].name);
    if (row.late_days > 0) json["late_days_spent"][book.assignments[i].name] = row.late_days;
  }
  return json;
}

nlohmann::json assignment_parts_json(const Assignment& assignment, const Standing& row) {
  nlohmann::json json;
  json["problems"] = json["rubric"] = json["late_days_spent"] = nlohmann::json::object();
  if (row.late_days > 0) json["late_days_spent"][assignment.name] = row.late_days;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const BestScore cell = row.cells[i].value_or(BestScore{});
    json["problems"][assignment.event.problems[i].id] = {
        {"points", json_points(cell.points, cell.max_points)},
        {"submission", cell.submission != 0 ? nlohmann::json(cell.submission) : nlohmann::json()},
        {"reason", reason_for_points(assignment, row, i)}};
  }
  for (std::size_t i = 0; i < row.marks.size(); ++i) {
    const std::optional<double> mark = row.marks[i];
    json["rubric"][assignment.event.policy.rubric[i].name] =
        mark ? json_points(*mark) : nlohmann::json();
  }
  return json;
}

struct GradeColumn {
  std::string heading;
  std::function<std::string(const GradeLine&)> cell;
};

GradeColumn total_column() {
  return {"total", [](const GradeLine& line) { return format_points(line.total, line.max_total); }};
}

std::vector<GradeColumn> assignment_columns(const Gradebook& book) {
  std::vector<GradeColumn> columns;
  columns.reserve(book.assignments.size());
  for (std::size_t i = 0; i < book.assignments.size(); ++i) {
    columns.push_back({book.assignments[i].name, [i](const GradeLine& line) {
                         return format_points(line.assignments[i].total,
                                              line.assignments[i].max_total);
                       }});
  }
  return columns;
}

/// The first assignment's problems and rubric items.
std::vector<GradeColumn> part_columns(const Gradebook& book, const char* missing) {
  const Event& event = book.assignments.at(0).event;
  std::vector<GradeColumn> columns;
  columns.reserve(event.problems.size() + event.policy.rubric.size());
  for (std::size_t i = 0; i < event.problems.size(); ++i) {
    columns.push_back({event.problems[i].id, [=](const GradeLine& line) -> std::string {
                         const std::optional<BestScore>& cell = line.assignments[0].cells[i];
                         if (cell) return format_points(cell->points, cell->max_points);
                         return *missing != '\0' ? missing : "0";
                       }});
  }
  for (std::size_t i = 0; i < event.policy.rubric.size(); ++i) {
    columns.push_back({event.policy.rubric[i].name, [=](const GradeLine& line) -> std::string {
                         const std::optional<double> mark = line.assignments[0].marks[i];
                         return mark ? format_points(*mark) : missing;
                       }});
  }
  return columns;
}

/// None for a course that uses no such rule.
std::vector<GradeColumn> rule_columns(const Gradebook& book) {
  using Line = const GradeLine&;
  const CourseRules& rules = book.course.rules;
  std::vector<GradeColumn> columns;
  if (book.is_whole && !rules.categories.empty()) {
    columns.push_back({"percent", [](Line line) { return format_percent(line.percent.in_all); }});
    columns.push_back(
        {"percent_so_far", [](Line line) { return format_percent(line.percent.so_far); }});
    for (std::size_t i = 0; i < rules.categories.size(); ++i) {
      columns.push_back({rules.categories[i].name + " %",
                         [i](Line line) { return format_percent(line.categories[i].in_all); }});
    }
  }
  if (rules.late_days > 0 && book.is_whole) {
    columns.push_back(
        {"late_days_left", [](Line line) { return std::to_string(line.late_days_left); }});
  } else if (rules.late_days > 0) {
    columns.push_back(
        {"late_days", [](Line line) { return std::to_string(line.assignments[0].late_days); }});
  }
  if (std::ranges::any_of(book.lines, [](Line line) { return !line.student.sections.empty(); }))
    columns.push_back({"section", [](Line line) { return join(line.student.sections, ", "); }});
  return columns;
}

}  // namespace

nlohmann::json course_json(const Course& course) {
  nlohmann::json categories = nlohmann::json::array();
  for (const auto& [name, weight, drop] : course.rules.categories)
    categories.push_back({{"name", name}, {"weight", json_number(weight)}, {"drop", drop}});
  return {{"course", course.name},
          {"title", course.title},
          {"archived", course.archived},
          {"time_zone", course.calendar.zone},
          {"late_days", course.rules.late_days},
          {"categories", categories}};
}

nlohmann::json member_json(const Member& member) {
  nlohmann::json json = person_json(member);
  json["role"] = name_of(member.role);
  return json;
}

nlohmann::json grade_line_json(const Gradebook& book, const GradeLine& line) {
  nlohmann::json json = person_json(line.student);
  json["total"] = json_points(line.total, line.max_total);
  json["late_days_left"] = line.late_days_left;
  nlohmann::json& points = json["assignments"] = nlohmann::json::object();
  for (std::size_t i = 0; i < book.assignments.size(); ++i) {
    points[book.assignments[i].name] =
        json_points(line.assignments[i].total, line.assignments[i].max_total);
  }
  if (book.is_whole) {
    json.update(course_parts_json(book, line));
  } else if (!book.assignments.empty()) {
    json.update(assignment_parts_json(book.assignments[0], line.assignments[0]));
  }
  return json;
}

std::string format_percent(std::optional<double> percent) {
  return percent ? format_points(*percent, 100) : "";
}

std::string gradebook_csv(const Gradebook& book) {
  std::vector<GradeColumn> columns = assignment_columns(book);
  columns.push_back(total_column());
  if (!book.is_whole) std::ranges::move(part_columns(book, ""), std::back_inserter(columns));
  std::ranges::move(rule_columns(book), std::back_inserter(columns));
  std::vector<std::string> cells{"user", "name", "external_id", "email"};
  const std::size_t always = cells.size() + book.assignments.size() + 1;
  for (const GradeColumn& column : columns) {
    // A problem may have its assignment's name, and a script finds columns by their headings.
    std::string heading = column.heading;
    while (cells.size() >= always && std::ranges::count(cells, heading) > 0) heading += '_';
    cells.push_back(std::move(heading));
  }
  std::string csv = csv_row(cells);
  for (const GradeLine& line : book.lines) {
    const Member& student = line.student;
    cells = {student.user, student.name(), student.external_id, student.email};
    for (const GradeColumn& column : columns) cells.push_back(column.cell(line));
    csv += csv_row(cells);
  }
  return csv;
}

std::string gradebook_text(const Gradebook& book, bool colour) {
  std::vector<GradeColumn> parts =
      book.assignments.size() == 1 ? part_columns(book, "-") : assignment_columns(book);
  parts.push_back({"Total", [colour, total = total_column().cell](const GradeLine& line) {
                     return painted(total(line), Colour::bold, colour);
                   }});
  std::ranges::move(rule_columns(book), std::back_inserter(parts));
  std::vector<Column> columns{{"Student"}, {"User"}};
  for (const GradeColumn& part : parts) columns.push_back({part.heading, Align::right});
  std::vector<TableRow> rows;
  for (const GradeLine& line : book.lines) {
    TableRow& row = rows.emplace_back(TableRow{line.student.name(), line.student.user});
    for (const GradeColumn& part : parts) row.push_back(part.cell(line));
  }
  return table_text(columns, rows, colour);
}

std::string unsettled_note(int count) {
  if (count == 0) return "";
  return fmt::format(
      "These grades are not final: {} in the queue, or ended as a judge error that needs a "
      "rejudge.",
      counted(count, "submission") + (count == 1 ? " is" : " are"));
}

std::vector<std::string> outdone_notes(const Gradebook& book) {
  std::vector<std::string> notes;
  for (const GradeLine& line : book.lines) {
    for (std::size_t i = 0; i < book.assignments.size(); ++i) {
      const Event& event = book.assignments[i].event;
      for (std::size_t column = 0; column < event.problems.size() && !event.adjustments.empty();
           ++column) {
        if (!outdoes_points_by_hand(event, line.assignments[i], column)) continue;
        const BestScore cell = line.assignments[i].cells[column].value_or(BestScore{});
        notes.push_back(
            fmt::format("{} has {} points by hand for {} in {}, but has since earned {}.",
                        line.student.user, format_points(cell.points), event.problems[column].id,
                        book.assignments[i].path(), format_points(cell.points_earned.value_or(0))));
      }
    }
  }
  return notes;
}

}  // namespace grader
