// make_gradebook(): each assignment by itself, then late days, then weights.

#include <algorithm>
#include <span>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "contest/course.hpp"
#include "contest/late_days.hpp"
#include "contest/weights.hpp"

namespace grader {
namespace {

/// An attempt as it stands for one student, who may be its author's partner.
struct Candidate {
  const Attempt* attempt = nullptr;
  std::size_t column = 0;
  std::int64_t days_late = 0;
};

using LinesByPerson = std::unordered_map<PersonId, std::size_t>;

/// Fills a list for each line of the gradebook.
void share_out(const Event& event, const std::vector<Attempt>& attempts, const LinesByPerson& lines,
               std::vector<std::vector<Candidate>>& work) {
  std::unordered_map<std::string_view, std::size_t> columns;
  for (std::size_t i = 0; i < event.problems.size(); ++i) columns[event.problems[i].id] = i;
  for (std::vector<Candidate>& own : work) own.clear();
  // Attempts mostly come by author and problem, so each is looked up once for a whole run of them.
  const Attempt* previous = nullptr;
  auto column = columns.end();
  std::vector<std::size_t> sharers;
  for (const Attempt& attempt : attempts) {
    if (previous == nullptr || previous->problem != attempt.problem)
      column = columns.find(attempt.problem);
    if (previous == nullptr || previous->person != attempt.person) {
      sharers.clear();
      for (const PersonId mate : event.participant_of(attempt.person).people) {
        if (const auto line = lines.find(mate); line != lines.end())
          sharers.push_back(line->second);
      }
    }
    previous = &attempt;
    if (column == columns.end()) continue;
    for (const std::size_t line : sharers) work[line].push_back({&attempt, column->second});
  }
}

/// Of the work on each problem up to the usual due time, keeps only the last. Later work stays, to
/// count if it earns more: otherwise an extension or a late day could bring in a worse attempt.
void keep_the_last(const Event& event, const Window& usual, std::vector<Candidate>& work) {
  const auto replaces = [&](const Attempt& attempt) {
    return !usual.is_late(attempt.submitted_at) &&
           !event.handed_in_drafts.contains(attempt.submission);
  };
  std::vector<const Attempt*> last(event.problems.size());
  for (const Candidate& one : work) {
    const Attempt*& known = last[one.column];
    const Attempt& attempt = *one.attempt;
    if (replaces(attempt) &&
        (known == nullptr || std::tie(known->submitted_at, known->submission) <
                                 std::tie(attempt.submitted_at, attempt.submission)))
      known = &attempt;
  }
  std::erase_if(work, [&](const Candidate& one) {
    return one.attempt != last[one.column] && replaces(*one.attempt);
  });
}

Standing standing_with(int late_days, const Event& event, PersonId person,
                       std::span<const Candidate> work) {
  Standing row{.person = person, .max_total = max_points_of(event), .late_days = late_days};
  row.cells.resize(event.problems.size());
  for (const auto& [attempt, column, days_late] : work) {
    const double penalty = penalty_for(event.policy, days_late - late_days);
    if (penalty >= 100) continue;
    BestScore earned = earned_by(*attempt, event.problems[column], penalty);
    earned.days_late = days_late;
    std::optional<BestScore>& cell = row.cells[column];
    if (!cell || beats(earned, *cell)) cell = earned;
  }
  for (auto given = event.adjustments.lower_bound({person, ""});
       given != event.adjustments.end() && given->first.first == person; ++given) {
    const auto problem = std::ranges::find(event.problems, given->first.second, &EventProblem::id);
    if (problem == event.problems.end()) continue;
    std::optional<BestScore>& cell = row.cells[problem - event.problems.begin()];
    if (!cell) cell = BestScore{.max_points = problem->points};
    cell->points_earned = std::exchange(cell->points, given->second.points);
  }
  for (const auto& cell : row.cells) row.total += cell ? cell->points : 0;
  row.marks.resize(event.policy.rubric.size());
  for (std::size_t i = 0; i < row.marks.size(); ++i) {
    const auto mark = event.marks.find({person, event.policy.rubric[i].name});
    if (mark != event.marks.end()) row.total += row.marks[i].emplace(mark->second);
  }
  return row;
}

/// A student's standing with no late days. If some would raise it, that is added to `late`.
Standing plain_standing(const Assignment& assignment, std::size_t index, PersonId person,
                        std::vector<Candidate>& work, Timestamp now, std::vector<LateWork>& late) {
  const Event& event = assignment.event;
  const Window window = window_for(event, person);
  const Window usual = event.extensions.empty() ? window : usual_window_for(event, person);
  std::erase_if(work,
                [&](const Candidate& one) { return window.has_closed(one.attempt->submitted_at); });
  if (event.policy.counts == Counts::last) keep_the_last(event, usual, work);
  std::int64_t latest = 0;
  for (Candidate& one : work) {
    if (!window.is_late(one.attempt->submitted_at)) continue;
    one.days_late = window.days_late(one.attempt->submitted_at);
    latest = std::max(latest, one.days_late);
  }

  const auto standing = [&](int late_days) {
    Standing row = standing_with(late_days, event, person, work);
    // So an extension takes an assignment out of the grade so far only while it has earned nothing.
    row.is_due = window.is_late(now) ||
                 (usual.due ? usual.is_late(now) && row.total > 0 : row.total > 0 || !work.empty());
    return row;
  };
  Standing row = standing(0);
  LateWork raised{index, window.due != usual.due};
  for (int days = 1; days <= std::min<std::int64_t>(latest, assignment.late_days()); ++days) {
    Standing step = standing(days);
    const double before = raised.steps.empty() ? row.total : raised.steps.back().total;
    if (std::is_lteq(compare_points(step.total, before))) continue;
    if (raised.steps.empty()) raised.steps.push_back(row);
    raised.steps.push_back(std::move(step));
  }
  if (!raised.steps.empty()) late.push_back(std::move(raised));
  return row;
}

std::vector<Portion> shares_in_all(const GradeLine& line) {
  std::vector<Portion> shares;
  shares.reserve(line.assignments.size());
  for (const Standing& row : line.assignments) shares.push_back({row.total, row.max_total});
  return shares;
}

void apply_late_days(const Gradebook& book, const Weights& weights, std::vector<LateWork>& late,
                     GradeLine& line) {
  line.late_days_left = book.course.rules.late_days;
  if (late.empty()) return;
  // By the assignment's own time, so that an extension does not change the order.
  std::ranges::sort(late, {}, [&](const LateWork& one) {
    return std::pair(book.assignments[one.assignment].event.window.due, one.assignment);
  });
  const auto steps = spend_late_days(line.late_days_left, late, weights, shares_in_all(line));
  for (std::size_t i = 0; i < late.size(); ++i)
    line.late_days_left -= late[i].steps[steps[i]].late_days;
  for (std::size_t i = 0; i < late.size(); ++i) {
    const std::span rest = std::span(late[i].steps).subspan(steps[i]);
    line.late_days_held |=
        rest.size() > 1 && rest[1].late_days - rest[0].late_days <= line.late_days_left;
    line.assignments[late[i].assignment] = std::move(rest[0]);
  }
}

void apply_weights(const Gradebook& book, const Weights& weights, GradeLine& line) {
  std::vector<Portion> in_all = shares_in_all(line);
  std::vector<Portion> so_far = in_all;
  for (std::size_t i = 0; i < so_far.size(); ++i) {
    const Standing& row = line.assignments[i];
    line.total += row.total;
    line.max_total += row.max_total;
    for (std::size_t item = 0; item < row.marks.size(); ++item) {
      if (!row.marks[item]) so_far[i].most -= book.assignments[i].event.policy.rubric[item].points;
    }
    if (!row.is_due || std::is_eq(compare_points(row.max_total - so_far[i].most, row.max_total)))
      so_far[i].most = 0;
  }
  line.categories.resize(book.course.rules.categories.size());
  for (std::size_t i = 0; i < line.categories.size(); ++i)
    line.categories[i] = {weights.category_percent(i, so_far), weights.category_percent(i, in_all)};
  if (weights.is_complete())
    line.percent = {weights.course_percent(so_far), weights.course_percent(in_all)};
  for (std::size_t i = 0; i < so_far.size(); ++i) {
    line.assignments[i].dropped = in_all[i].dropped;
    line.assignments[i].dropped_so_far = so_far[i].dropped;
  }
}

}  // namespace

Gradebook make_gradebook(Course course, std::vector<Assignment> assignments,
                         std::vector<Member> students,
                         const std::vector<std::vector<Attempt>>& attempts, Timestamp now) {
  Gradebook book{std::move(course), std::move(assignments)};
  LinesByPerson lines;
  book.lines.reserve(students.size());
  for (Member& student : students) {
    lines[student.id] = book.lines.size();
    book.lines.push_back({.student = std::move(student)});
    book.lines.back().assignments.reserve(book.assignments.size());
  }
  std::vector<std::vector<Candidate>> work(book.lines.size());
  std::vector<std::vector<LateWork>> late(book.lines.size());
  for (std::size_t i = 0; i < book.assignments.size(); ++i) {
    share_out(book.assignments[i].event, attempts.at(i), lines, work);
    for (std::size_t at = 0; at < book.lines.size(); ++at) {
      GradeLine& line = book.lines[at];
      line.assignments.push_back(
          plain_standing(book.assignments[i], i, line.student.id, work[at], now, late[at]));
    }
  }
  const Weights weights(book.course.rules, book.assignments);
  for (std::size_t at = 0; at < book.lines.size(); ++at) {
    apply_late_days(book, weights, late[at], book.lines[at]);
    apply_weights(book, weights, book.lines[at]);
  }
  return book;
}

}  // namespace grader
