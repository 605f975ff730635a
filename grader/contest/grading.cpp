// make_gradebook(): each assignment by itself, then late days, then weights.

#include <algorithm>
#include <map>
#include <numeric>
#include <span>
#include <string>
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

/// As Event::participant_of(), but with no copy. `person` must outlive the result.
std::span<const PersonId> sharers_of(const Event& event, const PersonId& person) {
  const auto team = event.teams.find(person);
  return team == event.teams.end() ? std::span(&person, 1) : std::span(team->second.people);
}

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
      for (const PersonId mate : sharers_of(event, attempt.person)) {
        if (const auto line = lines.find(mate); line != lines.end())
          sharers.push_back(line->second);
      }
    }
    previous = &attempt;
    if (column == columns.end()) continue;
    for (const std::size_t line : sharers) work[line].push_back({&attempt, column->second});
  }
}

/// Counts `work` in each cell where it earns more, given the row's late days, and adds the row up.
/// More late days raise only late work, so only that need be counted again for them.
void count_work(const Event& event, std::span<const Candidate> work, Standing& row) {
  for (const auto& [attempt, column, days_late] : work) {
    const double penalty =
        days_late == 0 ? 0 : penalty_for(event.policy, days_late - row.late_days);
    if (penalty >= 100) continue;
    BestScore earned = earned_by(*attempt, event.problems[column], penalty);
    earned.days_late = days_late;
    std::optional<BestScore>& cell = row.cells[column];
    if (cell && cell->submission != 0 && cell->submission != earned.submission &&
        !beats(earned, *cell))
      continue;
    if (cell && cell->points_earned)
      earned.points_earned = std::exchange(earned.points, cell->points);
    cell = earned;
  }
  row.total = 0;
  for (const auto& cell : row.cells) row.total += cell ? cell->points : 0;
  for (const std::optional<double>& mark : row.marks) row.total += mark.value_or(0);
}

/// Returns a standing with the marks and points that staff have given, and no work yet.
Standing marked_standing(const Event& event, PersonId person) {
  Standing row{.person = person, .max_total = max_points_of(event)};
  row.cells.resize(event.problems.size());
  row.marks.resize(event.policy.rubric.size());
  const std::pair<PersonId, std::string> first{person, {}};
  for (auto given = event.adjustments.lower_bound(first);
       given != event.adjustments.end() && given->first.first == person; ++given) {
    const auto problem = std::ranges::find(event.problems, given->first.second, &EventProblem::id);
    if (problem == event.problems.end()) continue;
    row.cells[problem - event.problems.begin()] = BestScore{
        .points = given->second.points, .points_earned = 0, .max_points = problem->points};
  }
  for (auto mark = event.marks.lower_bound(first);
       mark != event.marks.end() && mark->first.first == person; ++mark) {
    const auto item = std::ranges::find(event.policy.rubric, mark->first.second, &RubricItem::name);
    if (item != event.policy.rubric.end())
      row.marks[item - event.policy.rubric.begin()] = mark->second;
  }
  return row;
}

/// One student's assignments that late days would raise, in order of due time.
struct Arrears {
  struct Piece {
    std::vector<Candidate> work;  ///< The late part.
    bool was_due = false;         ///< It would be due by now without an extension.
  };

  std::vector<LateWork> choices;
  std::vector<Piece> pieces;  ///< One for each choice.
};

/// Window::days_late(), which asks the calendar, for a whole class. Lateness only grows with time,
/// so any time between two that are equally late is as late as they are.
class DayCounter {
 public:
  std::int64_t days_late(const Window& window, Timestamp time) {
    std::vector<Day>& days = days_by_due_[window.due];
    for (const Day& day : days) {
      if (day.first <= time && time <= day.last) return day.number;
    }
    const std::int64_t number = window.days_late(time);
    const auto day = std::ranges::find(days, number, &Day::number);
    if (day == days.end()) {
      days.push_back({number, time, time});
    } else {
      *day = {number, std::min(day->first, time), std::max(day->last, time)};
    }
    return number;
  }

 private:
  struct Day {
    std::int64_t number = 0;
    Timestamp first;
    Timestamp last;
  };

  std::map<std::optional<Timestamp>, std::vector<Day>> days_by_due_;
};

/// Grades one assignment, for one student after another.
class AssignmentGrader {
 public:
  AssignmentGrader(const Assignment& assignment, std::size_t index, Timestamp now)
      : assignment_(assignment), event_(assignment.event), index_(index), now_(now) {}

  /// Grades one student with no late days. If late days would raise the points, it adds that to
  /// `arrears`.
  Standing standing(PersonId person, std::vector<Candidate>& work, Arrears& arrears) {
    const Window window = window_for(event_, person);
    const std::optional<Timestamp> usual_due =
        event_.is_extended(person) ? usual_window_for(event_, person).due : window.due;
    const Timestamp due = window.due.value_or(Timestamp::max());
    if (event_.policy.counts == Counts::last) keep_the_last(usual_due.value_or(due), work);
    late_.clear();
    std::size_t kept = 0;
    for (Candidate one : work) {
      const Timestamp time = one.attempt->submitted_at;
      if (time > due) {
        if (window.has_closed(time)) continue;
        one.days_late = days_.days_late(window, time);
        late_.push_back(one);
      }
      work[kept++] = one;
    }
    work.resize(kept);

    Standing row = marked_standing(event_, person);
    count_work(event_, work, row);
    // An extension takes an assignment out of the grade so far only while it has earned nothing.
    const bool was_due = now_ > usual_due.value_or(Timestamp::max());
    row.is_due =
        now_ > due || (usual_due ? was_due && row.total > 0 : row.total > 0 || !work.empty());
    if (assignment_.late_days() == 0 || late_.empty()) return row;
    if (auto steps = steps_from(row); steps.size() > 1) {
      arrears.choices.push_back({index_, window.due != usual_due, std::move(steps)});
      arrears.pieces.push_back({late_, was_due});
    }
    return row;
  }

 private:
  /// Of the work on each problem up to the usual due time, keeps only the last. Later work stays,
  /// to count if it earns more: otherwise an extension or a late day could bring in a worse
  /// attempt.
  void keep_the_last(Timestamp due, std::vector<Candidate>& work) {
    last_.assign(event_.problems.size(), nullptr);
    std::size_t kept = 0;
    for (const Candidate& one : work) {
      const Attempt& attempt = *one.attempt;
      const Attempt*& known = last_[one.column];
      if (attempt.submitted_at > due || event_.handed_in_drafts.contains(attempt.submission)) {
        work[kept++] = one;
      } else if (known == nullptr || std::tie(known->submitted_at, known->submission) <
                                         std::tie(attempt.submitted_at, attempt.submission)) {
        known = &attempt;
      }
    }
    work.resize(kept);
    for (std::size_t column = 0; column < last_.size(); ++column) {
      if (last_[column] != nullptr) work.push_back({last_[column], column});
    }
  }

  std::vector<LateWork::Step> steps_from(const Standing& row) {
    const std::int64_t useful = std::min<std::int64_t>(
        std::ranges::max(late_, {}, &Candidate::days_late).days_late, assignment_.late_days());
    std::vector<LateWork::Step> steps;
    steps.reserve(useful + 1);
    steps.push_back({0, row.total});
    for (trial_ = row; trial_.late_days < useful;) {
      ++trial_.late_days;
      count_work(event_, late_, trial_);
      if (std::is_gt(compare_points(trial_.total, steps.back().total)))
        steps.push_back({trial_.late_days, trial_.total});
    }
    return steps;
  }

  const Assignment& assignment_;
  const Event& event_;
  std::size_t index_;
  Timestamp now_;
  DayCounter days_;
  // These are reused from one student to the next, to save allocations.
  std::vector<const Attempt*> last_;
  std::vector<Candidate> late_;
  Standing trial_;
};

std::vector<Portion> shares_in_all(const GradeLine& line) {
  std::vector<Portion> shares;
  shares.reserve(line.assignments.size());
  for (const Standing& row : line.assignments) shares.push_back({row.total, row.max_total});
  return shares;
}

void apply_late_days(const Gradebook& book, const Weights& weights, const Arrears& arrears,
                     GradeLine& line) {
  const std::vector<LateWork>& late = arrears.choices;
  line.late_days_left = book.course.rules.late_days;
  if (late.empty()) return;
  const auto steps = spend_late_days(line.late_days_left, late, weights, shares_in_all(line));
  for (std::size_t i = 0; i < late.size(); ++i)
    line.late_days_left -= late[i].steps[steps[i]].late_days;
  for (std::size_t i = 0; i < late.size(); ++i) {
    const std::span rest = std::span(late[i].steps).subspan(steps[i]);
    line.late_days_held |=
        rest.size() > 1 && rest[1].late_days - rest[0].late_days <= line.late_days_left;
    if (steps[i] == 0) continue;
    Standing& row = line.assignments[late[i].assignment];
    row.late_days = rest[0].late_days;
    row.is_due |= arrears.pieces[i].was_due;
    count_work(book.assignments[late[i].assignment].event, arrears.pieces[i].work, row);
  }
}

void apply_weights(const Gradebook& book, const Weights& weights, GradeLine& line) {
  std::vector<Portion> in_all = shares_in_all(line);
  std::vector<Portion> so_far = in_all;
  for (std::size_t i = 0; i < so_far.size(); ++i) {
    const Standing& row = line.assignments[i];
    line.total += row.total;
    line.max_total += row.max_total;
    // Marking skips those with no work, so after the release they wait for no mark.
    const bool awaits_marks =
        !row.marks.empty() && (!book.assignments[i].released || has_work_or_marks(row));
    for (std::size_t item = 0; awaits_marks && item < row.marks.size(); ++item) {
      if (!row.marks[item]) so_far[i].most -= book.assignments[i].event.policy.rubric[item].points;
    }
    if (!row.is_due || std::is_eq(compare_points(row.max_total - so_far[i].most, row.max_total)))
      so_far[i].most = 0;
  }
  line.categories.resize(book.course.rules.categories.size());
  const Percent whole{weights.course_percent(so_far, line.categories, &Percent::so_far),
                      weights.course_percent(in_all, line.categories, &Percent::in_all)};
  if (weights.is_complete()) line.percent = whole;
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
    book.lines.back().assignments.resize(book.assignments.size());
  }
  std::vector<std::vector<Candidate>> work(book.lines.size());
  std::vector<Arrears> arrears(book.lines.size());
  // By each assignment's own due time, so that an extension does not change the order.
  std::vector<std::size_t> order(book.assignments.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t i) { return book.assignments[i].event.window.due; });
  // An event keeps its maps by id, and looking people up in that order is quicker.
  std::vector<std::size_t> by_id(book.lines.size());
  std::iota(by_id.begin(), by_id.end(), 0);
  std::ranges::sort(by_id, {}, [&](std::size_t at) { return book.lines[at].student.id; });
  for (const std::size_t i : order) {
    share_out(book.assignments[i].event, attempts.at(i), lines, work);
    AssignmentGrader one(book.assignments[i], i, now);
    for (const std::size_t at : by_id) {
      GradeLine& line = book.lines[at];
      line.assignments[i] = one.standing(line.student.id, work[at], arrears[at]);
    }
  }
  const Weights weights(book.course.rules, book.assignments);
  for (std::size_t at = 0; at < book.lines.size(); ++at) {
    apply_late_days(book, weights, arrears[at], book.lines[at]);
    apply_weights(book, weights, book.lines[at]);
  }
  return book;
}

}  // namespace grader
