#include "report/coursework.hpp"

#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"
#include "model/json.hpp"
#include "report/csv.hpp"
#include "report/json_values.hpp"
#include "report/style.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

nlohmann::json person_json(const Member& member) {
  return {{"user", member.user},
          {"name", member.name()},
          {"external_id", nullable_text(member.external_id)},
          {"email", nullable_text(member.email)}};
}

}  // namespace

nlohmann::json course_json(const Course& course) {
  return {{"course", course.name},
          {"title", course.title},
          {"archived", course.archived},
          {"time_zone", course.calendar.zone}};
}

nlohmann::json member_json(const Member& member) {
  nlohmann::json json = person_json(member);
  json["role"] = name_of(member.role);
  return json;
}

nlohmann::json grade_line_json(const Gradebook& book, const GradeLine& line) {
  nlohmann::json json = person_json(line.student);
  json["total"] = json_points(line.total, line.max_total);
  nlohmann::json& points = json["assignments"] = nlohmann::json::object();
  for (std::size_t i = 0; i < book.assignments.size(); ++i) {
    points[book.assignments[i].name] =
        json_points(line.assignments[i].total, line.assignments[i].max_total);
  }
  return json;
}

std::string gradebook_csv(const Gradebook& book) {
  std::vector<std::string> cells{"user", "name", "external_id", "email"};
  for (const Assignment& assignment : book.assignments) cells.push_back(assignment.name);
  cells.emplace_back("total");
  std::string csv = csv_row(cells);
  for (const GradeLine& line : book.lines) {
    const Member& student = line.student;
    cells = {student.user, student.name(), student.external_id, student.email};
    for (const Standing& row : line.assignments)
      cells.push_back(format_points(row.total, row.max_total));
    cells.push_back(format_points(line.total, line.max_total));
    csv += csv_row(cells);
  }
  return csv;
}

std::string gradebook_text(const Gradebook& book, bool colour) {
  const bool by_problem = book.assignments.size() == 1;
  std::vector<Column> columns{{"Student"}, {"User"}};
  for (const Assignment& assignment : book.assignments) {
    if (!by_problem) columns.push_back({assignment.name, Align::right});
    for (const EventProblem& problem : assignment.event.problems) {
      if (by_problem) columns.push_back({problem.id, Align::right});
    }
  }
  columns.push_back({"Total", Align::right});

  std::vector<TableRow> rows;
  for (const GradeLine& line : book.lines) {
    TableRow& row = rows.emplace_back(TableRow{line.student.name(), line.student.user});
    for (const Standing& standing : line.assignments) {
      if (!by_problem) row.push_back(format_points(standing.total, standing.max_total));
      for (const auto& cell : standing.cells) {
        if (by_problem) row.push_back(cell ? format_points(cell->points, cell->max_points) : "-");
      }
    }
    row.push_back(painted(format_points(line.total, line.max_total), Colour::bold, colour));
  }
  return table_text(columns, rows, colour);
}

std::string reason_for_points(const Assignment& assignment, const Standing& row,
                              std::size_t column) {
  const Event& event = assignment.event;
  const EventProblem& problem = event.problems.at(column);
  const std::optional<BestScore>& cell = row.cells.at(column);
  std::string reason = "No work that counts.";
  if (cell && cell->submission != 0) {
    reason = fmt::format("Scored {} of 100", format_score(cell->score));
    const std::int64_t days = window_for(event, problem, row.person).days_late(cell->submitted_at);
    if (days > 0)
      reason += fmt::format(", less {}% for {} late", cell->penalty, counted(days, "day"));
    reason += '.';
  }
  const auto by_hand = event.adjustments.find({row.person, problem.id});
  if (by_hand == event.adjustments.end()) return reason;
  return fmt::format("{} Points by hand: {}", reason, by_hand->second.reason);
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
