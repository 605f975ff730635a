#include "contest/course.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader {

std::string_view name_of(CourseRole role) {
  constexpr std::array names{"student", "assistant", "teacher"};
  return names.at(static_cast<std::size_t>(role));
}

double Assignment::max_points() const {
  return max_points_of(event);
}

bool Assignment::may_earn(PersonId person, Timestamp time) const {
  return penalty_at(event.policy, window_for(event, person), time, late_days()) < 100;
}

const Category* CourseRules::find_category(std::string_view name) const {
  for (const Category& category : categories) {
    if (category.name == name) return &category;
  }
  for (const Category& category : categories) {
    if (lowercase(category.name) == lowercase(name)) return &category;
  }
  return nullptr;
}

void check_assignment(const Assignment& assignment) {
  const Event& event = assignment.event;
  const auto check_order = [](const Window& window, const std::string& whose) {
    if (window.opens && window.is_late(*window.opens))
      throw InputError("the due time{} is before the opening time", whose);
    if (window.due && window.has_closed(*window.due))
      throw InputError("the closing time{} is before the due time", whose);
    if (window.opens && window.has_closed(*window.opens))
      throw InputError("the closing time{} is before the opening time", whose);
  };
  check_order(event.window, "");
  for (auto [section, times] : event.section_times) {
    if (!times.opens) times.opens = event.window.opens;
    times.due = std::max(times.due, event.window.due ? event.window.due : event.window.closes);
    if (times.closes) times.closes = std::max(times.closes, event.window.closes);
    check_order(times, " of section " + section);
  }
  const Policy& policy = event.policy;
  if (!policy.duration) {
    if (policy.addresses.empty()) return;
    throw InputError("only a timed assignment can be kept to some addresses; give it a duration");
  }
  if (policy.team_size > 1)
    throw InputError(
        "a timed assignment runs on each student's own clock, so it can have no teams");
  if (policy.late_penalty)
    throw InputError("a timed assignment takes no late work, so it can have no late penalty");
  if (event.window.closes && event.window.is_late(*event.window.closes))
    throw InputError(
        "a timed assignment takes no late work, so it cannot close after its due time");
}

void Gradebook::keep(const std::function<bool(const Assignment&)>& wanted) {
  for (std::size_t i = assignments.size(); i-- > 0;) {
    if (wanted(assignments[i])) continue;
    const auto at = static_cast<std::ptrdiff_t>(i);
    assignments.erase(assignments.begin() + at);
    for (GradeLine& line : lines) line.assignments.erase(line.assignments.begin() + at);
  }
  for (GradeLine& line : lines) {
    line.total = line.max_total = 0;
    for (const Standing& row : line.assignments) {
      line.total += row.total;
      line.max_total += row.max_total;
    }
  }
}

bool outdoes_points_by_hand(const Event& event, const Standing& row, std::size_t column) {
  const std::optional<BestScore>& cell = row.cells.at(column);
  if (!cell || !cell->points_earned) return false;
  const Adjustment& given = event.adjustments.at({row.person, event.problems.at(column).id});
  return std::is_gt(compare_points(*cell->points_earned, std::max(given.points, given.earned)));
}

}  // namespace grader
