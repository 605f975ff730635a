#include "app/courses/rules/cost.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/gradebook.hpp"
#include "app/permissions.hpp"
#include "base/text.hpp"
#include "report/style.hpp"

namespace grader::app {
namespace {

std::string late_days_in_words(const Cost& cost, const GradeLine& before, const Course& course) {
  if (cost.late_days > before.late_days_left) {
    return fmt::format("That would use {}, and take {} from your other assignments.",
                       counted(cost.late_days, "late day"), cost.late_days - before.late_days_left);
  }
  if (cost.late_days > 0) {
    return fmt::format("That would use {} of the {} that you have left.", cost.late_days,
                       counted(before.late_days_left, "late day"));
  }
  return course.rules.late_days > 0 && before.late_days_left == 0 ? "You have no late days left."
                                                                  : "";
}

}  // namespace

Cost cost_of_handing_in(const Caller& caller, const Assignment& assignment,
                        const std::string& problem, PersonId student) {
  if (student != person_of(caller.actor)) member_of(caller, assignment.course.id, student);
  const Event& event = assignment.event;
  const EventProblem& worth = problem_in(assignment, problem);
  const Timestamp now = caller.arrived_at;
  const Window window = window_for(event, student);
  Cost cost{worth.points, worth.points};
  if (window.has_closed(now)) return {0, worth.points, 0, "It has closed, and takes no more work."};
  const bool replaces =
      event.policy.counts == Counts::last && !usual_window_for(event, student).is_late(now);
  if (!window.is_late(now) && !replaces) return cost;

  const auto line_with = [&](const std::optional<Attempt>& attempt) {
    return gradebook_seen_by(caller, assignment.course, student, assignment.id, attempt)
        .lines.at(0);
  };
  const GradeLine before = line_with(std::nullopt);
  if (before.assignments.empty()) return cost;
  const Standing& row = before.assignments[0];
  const BestScore held = row.cells.at(&worth - event.problems.data()).value_or(BestScore{});
  const std::string kept = format_points(held.points, worth.points);
  std::vector<std::string> parts;
  if (window.is_late(now)) {
    const Attempt right{std::numeric_limits<std::int64_t>::max(), student, problem, now, 100};
    const int days = line_with(right).assignments.at(0).late_days;
    cost.late_days = std::max(0, days - row.late_days);
    cost.points = earned_by(right, worth, penalty_at(event.policy, window, now, days)).points;
    parts.push_back(cost.points > 0 ? fmt::format("Handed in now, this earns at most {} of {}.",
                                                  format_points(cost.points, worth.points),
                                                  format_points(worth.points))
                                    : "Handed in now, this earns nothing.");
    parts.push_back(late_days_in_words(cost, before, assignment.course));
  }
  if (held.points_earned) {
    parts.push_back(fmt::format("Your {} points by hand stand in any case.", kept));
  } else if (held.points > 0) {
    parts.push_back(replaces
                        ? fmt::format("This replaces your {} points, even if it earns less.", kept)
                        : fmt::format("It cannot lower the {} points that you have.", kept));
  }
  std::erase(parts, "");
  cost.message = join(parts, " ");
  return cost;
}

}  // namespace grader::app
