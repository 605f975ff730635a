#include "report/reasons.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "contest/exam.hpp"
#include "contest/sections.hpp"
#include "contest/weights.hpp"
#include "report/style.hpp"

namespace grader {
namespace {

std::string lateness_in_words(const BestScore& cell, int late_days) {
  if (cell.days_late == 0) return ".";
  const std::string days = counted(cell.days_late, "day");
  if (late_days == 0) return fmt::format(", less {}% for {} late.", cell.penalty, days);
  if (late_days >= cell.days_late) return fmt::format(", {} late. Late days cover that.", days);
  return fmt::format(", {} late. Late days cover {}, and the rest costs {}%.", days, late_days,
                     cell.penalty);
}

std::string why_it_counts(const Event& event, PersonId person, const BestScore& cell) {
  if (event.handed_in_drafts.contains(cell.submission))
    return " It is the draft that was handed in when the time ended.";
  if (event.policy.counts != Counts::last) return "";
  return usual_window_for(event, person).is_late(cell.submitted_at)
             ? " It came after the usual due time, and counts since it earns most."
             : " It is the last one in time.";
}

void note_categories(const Gradebook& book, std::vector<std::string>& notes) {
  const CourseRules& rules = book.course.rules;
  if (rules.categories.empty()) return;
  const auto members_of = [&](const Category* category) {
    std::vector<std::string> names;
    for (const Assignment& assignment : book.assignments) {
      if (rules.find_category(assignment.event.policy.category) == category)
        names.push_back(assignment.name);
    }
    return names;
  };
  if (const auto loose = members_of(nullptr); !loose.empty()) {
    notes.push_back(fmt::format("There is no course percentage while {} {} no category.",
                                join(loose, ", "), loose.size() == 1 ? "has" : "have"));
  }
  if (!book.is_whole) return;
  double sum = 0;
  for (const Category& category : rules.categories) {
    sum += category.weight;
    const std::size_t count = members_of(&category).size();
    if (count == 0) {
      notes.push_back(fmt::format(
          "The category {} has no assignment yet, so the others share its weight.", category.name));
    } else if (std::cmp_greater_equal(category.drop, count)) {
      notes.push_back(fmt::format("The category {} drops {} of its {}; the best one still counts.",
                                  category.name, category.drop, counted(count, "assignment")));
    }
  }
  if (std::is_neq(compare_points(sum, 100)) && std::is_neq(compare_points(sum, 1))) {
    notes.push_back(fmt::format("The weights add up to {}, so {}.", format_points(sum),
                                sum > 0 ? "each counts as its part of that" : "nothing counts"));
  }
}

void note_empty_sections(const Gradebook& book, std::vector<std::string>& notes) {
  for (const Assignment& assignment : book.assignments) {
    for (const auto& own : assignment.event.section_times) {
      const auto is_in = [&](const GradeLine& line) {
        return is_in_section(line.student, own.first);
      };
      if (book.lines.empty() || std::ranges::any_of(book.lines, is_in)) continue;
      notes.push_back(fmt::format("{} has times for the section {}, which has no students.",
                                  assignment.name, own.first));
    }
  }
}

void note_unmarked_work(const Gradebook& book, std::vector<std::string>& notes) {
  for (std::size_t i = 0; i < book.assignments.size(); ++i) {
    if (book.assignments[i].event.policy.rubric.empty()) continue;
    const auto waiting = std::ranges::count_if(book.lines, [&](const GradeLine& line) {
      const Standing& row = line.assignments[i];
      return row.is_due && std::ranges::count(row.marks, std::optional<double>()) > 0 &&
             has_work_or_marks(row);
    });
    if (waiting == 0) continue;
    notes.push_back(fmt::format(
        "The rubric of {} is not all marked for {}. In the totals, a missing mark counts as 0.",
        book.assignments[i].name, counted(static_cast<std::size_t>(waiting), "student")));
  }
}

}  // namespace

std::string reason_for_points(const Assignment& assignment, const Standing& row,
                              std::size_t column) {
  const Event& event = assignment.event;
  const std::optional<BestScore>& cell = row.cells.at(column);
  if (event.problems.at(column).id == sealed_problem)
    return "The exam's problems are closed to you for now.";
  std::string reason = "No work that counts.";
  if (cell && cell->submission != 0) {
    reason = fmt::format("Scored {} of 100{}{}", format_score(cell->score),
                         lateness_in_words(*cell, row.late_days),
                         why_it_counts(event, row.person, *cell));
  }
  const auto by_hand = event.adjustments.find({row.person, event.problems.at(column).id});
  if (by_hand == event.adjustments.end()) return reason;
  return fmt::format("{} Points by hand: {}", reason, by_hand->second.reason);
}

std::string reason_for_assignment(const Standing& row) {
  std::vector<std::string> parts;
  if (row.late_days > 0)
    parts.push_back(fmt::format("It took {}.", counted(row.late_days, "late day")));
  if (row.dropped_so_far || (row.dropped && row.is_due)) {
    parts.push_back(fmt::format("It is dropped{}, being among the lowest of its category.",
                                !row.dropped          ? " so far"
                                : !row.dropped_so_far ? " from the percentage in all"
                                                      : ""));
  }
  return join(parts, " ");
}

std::string reason_for_category(const Category& category) {
  if (category.drop == 0) return "Every point counts alike.";
  return fmt::format("The mean of the assignments' percentages, without the lowest{}.",
                     category.drop == 1 ? "" : fmt::format(" {}", category.drop));
}

std::string reason_for_late_days(const Course& course, const GradeLine& line) {
  if (course.rules.late_days == 0) return "";
  return fmt::format(
      "{} of {} left. They are spent in order of due time, and only where they raise the points.{}",
      line.late_days_left, counted(course.rules.late_days, "late day"),
      line.late_days_held ? " Spending the rest in that order would lower the grade." : "");
}

std::vector<std::string> rule_notes(const Gradebook& book) {
  std::vector<std::string> notes;
  note_categories(book, notes);
  note_empty_sections(book, notes);
  note_unmarked_work(book, notes);
  return notes;
}

}  // namespace grader
