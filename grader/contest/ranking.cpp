#include "contest/ranking.hpp"

#include <map>
#include <string_view>
#include <tuple>
#include <unordered_map>

namespace grader {

BestScore earned_by(const Attempt& attempt, const EventProblem& problem, double penalty) {
  const double score = exact_score(attempt.score);
  return {.score = score,
          .points = problem.points * (score / 100) * ((100 - penalty) / 100),
          .submission = attempt.submission,
          .submitted_at = attempt.submitted_at,
          .penalty = penalty,
          .max_points = problem.points};
}

bool beats(const BestScore& one, const BestScore& other) {
  // By score, since a problem may be worth no points.
  const std::weak_ordering order =
      compare_points(one.score * (100 - one.penalty), other.score * (100 - other.penalty));
  if (std::is_neq(order)) return std::is_gt(order);
  return std::tie(one.submitted_at, one.submission) <
         std::tie(other.submitted_at, other.submission);
}

double max_points_of(const Event& event) {
  double points = 0;
  for (const EventProblem& problem : event.problems) points += problem.points;
  for (const RubricItem& item : event.policy.rubric) points += item.points;
  return points;
}

Standings rank(const Event& event, std::span<const RankedPerson> people,
               std::span<const Attempt> attempts, Timestamp as_of, RowRange with_cells) {
  using ScoresByColumn = std::map<std::size_t, BestScore>;
  std::unordered_map<std::string_view, std::size_t> columns;
  for (std::size_t i = 0; i < event.problems.size(); ++i) columns[event.problems[i].id] = i;
  std::unordered_map<PersonId, ScoresByColumn> rows;
  rows.reserve(people.size());
  for (const RankedPerson& person : people) rows.try_emplace(person.id);

  for (const Attempt& attempt : attempts) {
    const auto column = columns.find(attempt.problem);
    const auto row = rows.find(attempt.person);
    if (column == columns.end() || row == rows.end() || attempt.submitted_at > as_of) continue;
    const EventProblem& problem = event.problems[column->second];
    const double penalty =
        penalty_at(event.policy, window_for(event, problem, attempt.person), attempt.submitted_at);
    if (penalty >= 100) continue;
    const BestScore earned = earned_by(attempt, problem, penalty);
    const auto [best, is_first] = row->second.try_emplace(column->second, earned);
    if (!is_first && beats(earned, best->second)) best->second = earned;
  }

  Standings standings{.problems = event.problems};
  const double most = max_points_of(event);
  for (const RankedPerson& person : people) {
    const ScoresByColumn& scores = rows[person.id];
    if (scores.empty() && !person.always_listed) continue;
    double total = 0;
    for (const auto& [column, best] : scores) total += best.points;
    standings.rows.push_back(
        {.person = person.id, .user = person.name, .total = total, .max_total = most});
  }
  assign_ranks(standings.rows, &Standing::user);
  for (std::int64_t i = with_cells.first;
       i < std::ssize(standings.rows) && i - with_cells.first < with_cells.count; ++i) {
    Standing& row = standings.rows[i];
    row.cells.resize(event.problems.size());
    for (const auto& [column, best] : rows[row.person]) row.cells[column] = best;
  }
  return standings;
}

}  // namespace grader
