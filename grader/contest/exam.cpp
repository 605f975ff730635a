#include "contest/exam.hpp"

#include <string>

namespace grader {

std::optional<Timestamp> end_of_sitting(const Event& event, PersonId person) {
  const auto sitting = event.sittings.find(person);
  if (!event.policy.duration || sitting == event.sittings.end() || !sitting->second.started)
    return std::nullopt;
  return window_for(event, person).due;
}

bool is_sitting(const Event& event, PersonId person, Timestamp now) {
  const auto end = end_of_sitting(event, person);
  return end && now <= *end && !event.sittings.at(person).finished;
}

bool can_start(const Event& event, PersonId person, Timestamp now) {
  if (!event.policy.duration || end_of_sitting(event, person)) return false;
  const Window window = window_for(event, person);
  return window.has_opened(now) && !window.is_late(now);
}

void seal(Event& event) {
  double points = 0;
  for (const EventProblem& problem : event.problems) points += problem.points;
  event.problems = {{sealed_problem, points}};
  for (int number = 0; RubricItem & item : event.policy.rubric)
    item.name = "Item " + std::to_string(++number);
  event.adjustments.clear();
  event.marks.clear();
}

void seal(Standing& row) {
  std::optional<BestScore> sum;
  for (const std::optional<BestScore>& cell : row.cells) {
    if (cell) sum = BestScore{.points = sum.value_or(BestScore{}).points + cell->points};
  }
  row.cells.assign(1, sum);
}

}  // namespace grader
