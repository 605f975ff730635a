#include "report/standings.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include <nlohmann/json.hpp>

#include "model/json.hpp"
#include "report/csv.hpp"
#include "report/style.hpp"
#include "report/table.hpp"

namespace grader {
namespace {

/// So that 0.1 + 0.2 ties with 0.3.
double without_noise(double points) {
  return std::round(points * 1e6) / 1e6;
}

void assign_ranks(std::vector<Standing>& rows) {
  std::ranges::sort(rows, [](const Standing& a, const Standing& b) {
    return std::tie(b.total, a.user) < std::tie(a.total, b.user);
  });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool tied = i > 0 && rows[i].total == rows[i - 1].total;
    rows[i].rank = tied ? rows[i - 1].rank : static_cast<int>(i + 1);
  }
}

std::string standing_cell_text(const std::optional<Standing::Cell>& cell, bool colour) {
  if (!cell) return painted("-", Colour::dim, colour);
  const Colour shade = cell->score >= 100 ? Colour::green
                       : cell->score > 0  ? Colour::yellow
                                          : Colour::red;
  return painted(format_points(cell->points), shade, colour);
}

}  // namespace

std::vector<UserScores> with_everyone(std::vector<UserScores> scores,
                                      const std::vector<StandingsProblem>& problems,
                                      const std::vector<User>& users) {
  const auto counts = [&](const BestScore& best) {
    return std::ranges::count(problems, best.problem, &StandingsProblem::id) > 0;
  };
  std::erase_if(scores,
                [&](const UserScores& user) { return std::ranges::none_of(user.best, counts); });
  std::set<std::string> listed;
  for (const UserScores& user : scores) listed.insert(user.user);
  for (const User& user : users) {
    if (!user.admin && !user.disabled && !listed.contains(user.name)) scores.push_back({user.name});
  }
  return scores;
}

Standings make_standings(std::vector<StandingsProblem> problems, std::vector<UserScores> scores) {
  std::unordered_map<std::string, std::size_t> columns;
  for (std::size_t i = 0; i < problems.size(); ++i) columns[problems[i].id] = i;

  std::vector<Standing> rows;
  for (UserScores& user : scores) {
    Standing row{.user = std::move(user.user)};
    row.cells.resize(problems.size());
    bool shown = user.best.empty();
    for (const BestScore& best : user.best) {
      const auto column = columns.find(best.problem);
      if (column == columns.end()) continue;
      const double points = problems[column->second].points * best.score / 100;
      row.cells[column->second] = {best.score, without_noise(points), best.submission};
      row.total += points;
      shown = true;
    }
    row.total = without_noise(row.total);
    if (shown) rows.push_back(std::move(row));
  }
  assign_ranks(rows);
  return {std::move(problems), std::move(rows)};
}

std::string standings_text(const Standings& standings, bool colour) {
  std::vector<Column> columns{{"Rank", Align::right}, {"User"}};
  for (const auto& problem : standings.problems) columns.push_back({problem.id, Align::right});
  columns.push_back({"Total", Align::right});

  std::vector<TableRow> lines;
  for (const Standing& row : standings.rows) {
    TableRow& line = lines.emplace_back(TableRow{std::to_string(row.rank), row.user});
    for (const auto& cell : row.cells) line.push_back(standing_cell_text(cell, colour));
    line.push_back(painted(format_points(row.total), Colour::bold, colour));
  }
  return table_text(columns, lines, colour);
}

std::string standings_csv(const Standings& standings) {
  std::vector<std::string> cells{"rank", "user"};
  for (const auto& problem : standings.problems) cells.push_back(problem.id);
  cells.emplace_back("total");
  std::string csv = csv_row(cells);
  for (const Standing& row : standings.rows) {
    cells = {std::to_string(row.rank), row.user};
    for (const auto& cell : row.cells) cells.push_back(cell ? format_points(cell->points) : "");
    cells.push_back(format_points(row.total));
    csv += csv_row(cells);
  }
  return csv;
}

nlohmann::json standing_json(const Standings& standings, const Standing& row) {
  nlohmann::json json{{"rank", row.rank}, {"user", row.user}, {"total", json_number(row.total)}};
  nlohmann::json& problems = json["problems"] = nlohmann::json::object();
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const auto& cell = row.cells[i];
    if (!cell) continue;
    nlohmann::json& entry = problems[standings.problems[i].id];
    entry["score"] = json_number(cell->score);
    entry["points"] = json_number(cell->points);
    entry["submission"] = cell->submission;
  }
  return json;
}

}  // namespace grader
