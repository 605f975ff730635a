#include "app/standings_at_stake.hpp"

#include <algorithm>
#include <tuple>

#include "app/courses/gradebook.hpp"
#include "contest/board.hpp"
#include "store/assignments.hpp"
#include "store/attempts.hpp"
#include "store/contest_records.hpp"
#include "store/courses.hpp"
#include "store/problem_settings.hpp"

namespace grader::app {
namespace {

/// With more, it is quicker to grade the whole class.
constexpr std::size_t most_graded_one_by_one = 20;

/// A student's line, and the gradebook that it is in.
struct BookLine {
  const Gradebook* book = nullptr;
  const GradeLine* line = nullptr;

  std::optional<double> percent() const {
    if (!book->is_whole || book->course.rules.categories.empty()) return std::nullopt;
    return line->percent.in_all;
  }
};

bool is_lower(double now, double before) {
  return std::is_lt(compare_points(now, before));
}

std::string name_with_login(const Member& student) {
  return student.name() == student.user ? student.user
                                        : fmt::format("{} ({})", student.name(), student.user);
}

std::vector<std::string> reasons_by_hand(const Event& event, PersonId student) {
  std::vector<std::string> reasons;
  for (const EventProblem& problem : event.problems) {
    const auto given = event.adjustments.find({student, problem.id});
    if (given != event.adjustments.end()) reasons.push_back(given->second.reason);
  }
  return reasons;
}

void add_student_falls(const BookLine& old, const BookLine& now, std::vector<Fall>& falls) {
  const Member& student = old.line->student;
  const std::vector<Assignment>& present = now.book->assignments;
  for (std::size_t i = 0; i < old.book->assignments.size(); ++i) {
    const Assignment& assignment = old.book->assignments[i];
    const auto same = std::ranges::find(present, assignment.id, &Assignment::id);
    if (same == present.end()) continue;
    const double before = old.line->assignments[i].total;
    const double after = now.line->assignments[same - present.begin()].total;
    if (!is_lower(after, before)) continue;
    Fall fall{name_with_login(student), assignment.path(), {before}, {after}};
    const std::vector<std::string> kept = reasons_by_hand(same->event, student.id);
    for (const std::string& reason : reasons_by_hand(assignment.event, student.id)) {
      if (std::ranges::count(kept, reason) == 0) fall.lost_reason = reason;
    }
    falls.push_back(std::move(fall));
  }
  const std::optional<double> was = old.percent();
  const std::optional<double> is = now.percent();
  if (was && is && is_lower(*is, *was))
    falls.push_back({name_with_login(student), old.book->course.name, {*was}, {*is}, "percent"});
}

std::vector<Fall> grade_falls(const std::vector<Gradebook>& before,
                              const std::vector<Gradebook>& after) {
  std::multimap<std::pair<CourseId, PersonId>, BookLine> lines;
  for (const Gradebook& book : after) {
    for (const GradeLine& line : book.lines)
      lines.insert({{book.course.id, line.student.id}, {&book, &line}});
  }
  std::vector<Fall> falls;
  for (const Gradebook& book : before) {
    for (const GradeLine& line : book.lines) {
      const auto [first, last] = lines.equal_range({book.course.id, line.student.id});
      for (auto now = first; now != last; ++now)
        add_student_falls({&book, &line}, now->second, falls);
    }
  }
  return falls;
}

}  // namespace

StandingsAtStake::StandingsAtStake(const Caller& caller, const Stakes& stakes) {
  Database& database = caller.database();
  std::map<CourseId, std::vector<EventId>> assignments;
  for (const EventRef& event : stakes.events)
    event.is_contest() ? add_board(database, event) : assignments[event.course].push_back(event.id);
  for (const auto& [course, events] : assignments) add_course(database, events, stakes);
  for (const std::string& id : stakes.practice) {
    try {
      add_practice(database, {id, caller.catalog().problem(id)->points});
    } catch (const InputError&) {
      // A problem that cannot be read is worth nothing.
    }
  }
}

void StandingsAtStake::add_board(Database& database, const EventRef& contest) {
  // Not the daemon's records, which must never hold a change that is then undone.
  const auto board = ContestRecords().board(database, contest.id, {});
  const bool icpc = board->contest().rules == Rules::icpc;
  for (const BoardRow& row : board->rows) {
    const Team& team = board->team_of(row);
    ranks_[{contest.name, number_of(team.id)}] = {team.name,
                                                  contest.name,
                                                  {icpc ? row.solved : row.score, row.rank},
                                                  {},
                                                  icpc ? "solved" : "points"};
  }
}

void StandingsAtStake::add_practice(Database& database, EventProblem problem) {
  std::vector<RankedPerson> people;
  for (User& user : list_users(database)) people.push_back({user.id, std::move(user.name), true});
  problem.window = load_problem_settings(database, problem.id).window;
  const std::string place = "practice on " + problem.id;
  for (const Standing& row : rank({{problem}}, people, load_improvements(database)).rows)
    ranks_[{place, number_of(row.person)}] = {row.user, place, {row.total}};
}

void StandingsAtStake::add_course(Database& database, const std::vector<EventId>& events,
                                  const Stakes& stakes) {
  const Course course = load_assignment(database, events.front(), PersonId{}).course;
  if (!stakes.people.empty() && stakes.people.size() <= most_graded_one_by_one)
    return add_people(database, course, events, stakes.people);
  const bool is_whole =
      events.size() > 1 || course.rules.late_days > 0 || !course.rules.categories.empty();
  for (const EventId event : events) {
    // Anonymous work has lines only in its assignment's own gradebook.
    if (!is_whole || !list_stand_ins(database, event).empty())
      books_.push_back(load_gradebook(database, course, {event}));
  }
  if (!is_whole) return;

  TiedCourse& tied = tied_.emplace_back(TiedCourse{course, list_members(database, course.id)});
  std::erase_if(tied.students, [](const Member& one) { return one.role != CourseRole::student; });
  tied.assignments = events.size() == 1 ? std::vector{load_assignment(database, events.front())}
                                        : list_assignments(database, course);
  for (const Assignment& assignment : tied.assignments) {
    if (!stakes.keeps_submissions && std::ranges::count(events, assignment.id) > 0)
      tied.attempts[assignment.id] = load_candidates(database, assignment);
  }
}

void StandingsAtStake::add_people(Database& database, const Course& course,
                                  const std::vector<EventId>& events,
                                  const std::set<PersonId>& people) {
  for (const PersonId person : people) {
    const std::optional<Member> member = load_member(database, course.id, person);
    if (member && member->role == CourseRole::student)
      books_.push_back(load_gradebook(database, course, {.person = person}));
  }
  for (const EventId event : events) {
    for (const Member& stand_in : list_stand_ins(database, event)) {
      if (!people.contains(stand_in.id)) continue;
      books_.push_back(load_gradebook(database, course, {event, stand_in.id}));
      books_.back().lines.at(0).student = stand_in;
    }
  }
}

void StandingsAtStake::grade_tied_courses(Database& database,
                                          std::map<EventId, std::vector<Attempt>>& others) {
  for (TiedCourse& tied : tied_) {
    std::vector<Assignment> all = list_assignments(database, tied.course);
    std::vector<std::vector<Attempt>> attempts(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      const EventId id = all[i].id;
      const auto read = std::ranges::find(tied.assignments, id, &Assignment::id);
      if (read == tied.assignments.end()) {
        if (!others.contains(id)) others[id] = load_candidates(database, all[i]);
        attempts[i] = others[id];
        continue;
      }
      all[i] = *read;
      attempts[i] = tied.attempts.contains(id) ? std::move(tied.attempts[id])
                                               : load_candidates(database, all[i]);
    }
    books_.push_back(
        make_gradebook(tied.course, std::move(all), std::move(tied.students), attempts));
  }
}

std::vector<Fall> StandingsAtStake::falls_to(StandingsAtStake& after, Database& database) {
  std::map<EventId, std::vector<Attempt>> others;
  grade_tied_courses(database, others);
  after.grade_tied_courses(database, others);
  std::vector<Fall> falls = grade_falls(books_, after.books_);
  const auto in_order = [](const Fall& fall) { return std::tie(fall.place, fall.who); };
  // A student is in two gradebooks of an assignment that has anonymous work.
  std::ranges::sort(falls, {}, in_order);
  falls.erase(std::ranges::unique(falls, {}, in_order).begin(), falls.end());

  for (auto [key, fall] : ranks_) {
    const auto now = after.ranks_.find(key);
    if (now == after.ranks_.end()) continue;
    fall.after = now->second.before;
    const bool lost_rank =
        fall.before.rank > 0 && (fall.after.rank == 0 || fall.after.rank > fall.before.rank);
    if (lost_rank || is_lower(fall.after.points, fall.before.points))
      falls.push_back(std::move(fall));
  }
  std::ranges::stable_sort(falls, {}, in_order);
  return falls;
}

}  // namespace grader::app
