#include "app/previews.hpp"

#include <algorithm>
#include <cstdint>
#include <exception>
#include <map>
#include <set>
#include <utility>

#include "app/audit.hpp"
#include "app/courses/gradebook.hpp"
#include "base/digest.hpp"
#include "base/text.hpp"
#include "contest/board.hpp"
#include "contest/course.hpp"
#include "store/assignments.hpp"
#include "store/attempts.hpp"
#include "store/contest_records.hpp"
#include "store/downloads.hpp"
#include "store/problem_settings.hpp"

namespace grader::app {
namespace {

struct Entry {
  Fall standing;  ///< With only its `before` set.
  std::vector<std::string> reasons;
};

/// By the place, and the id of the person or the team.
using Entries = std::map<std::pair<std::string, std::int64_t>, Entry>;

void add_board(Database& database, const EventRef& event, Entries& entries) {
  // Not the daemon's records, which must never hold a change that is then undone.
  const auto board = ContestRecords().board(database, event.id, {});
  const bool icpc = board->contest().rules == Rules::icpc;
  for (const BoardRow& row : board->rows) {
    const Team& team = board->team_of(row);
    entries[{event.name, number_of(team.id)}].standing = {team.name,
                                                          event.name,
                                                          {icpc ? row.solved : row.score, row.rank},
                                                          {},
                                                          icpc ? "solved" : "points"};
  }
}

void add_lines(const Gradebook& book, Entries& entries) {
  for (const GradeLine& line : book.lines) {
    const Member& student = line.student;
    const std::string who = student.name() == student.user
                                ? student.user
                                : fmt::format("{} ({})", student.name(), student.user);
    for (std::size_t i = 0; i < book.assignments.size(); ++i) {
      const Event& event = book.assignments[i].event;
      const std::string place = book.assignments[i].path();
      Entry& entry = entries[{place, number_of(student.id)}];
      entry = {{who, place, {line.assignments[i].total}}};
      for (const EventProblem& problem : event.problems) {
        const auto given = event.adjustments.find({student.id, problem.id});
        if (given != event.adjustments.end()) entry.reasons.push_back(given->second.reason);
      }
    }
    if (!book.is_whole || book.course.rules.categories.empty() || !line.percent.in_all) continue;
    // The slash keeps it apart from a contest of the same name.
    entries[{book.course.name + '/', number_of(student.id)}].standing = {
        who, book.course.name, {*line.percent.in_all}, {}, "percent"};
  }
}

/// Late days and weights carry a change to the whole course, which is then graded once.
void add_grades(Database& database, const EventRef& event, std::set<CourseId>& graded,
                Entries& entries) {
  const Course course = load_assignment(database, event.id, PersonId{}).course;
  const bool is_tied = course.rules.late_days > 0 || !course.rules.categories.empty();
  if (is_tied && graded.insert(course.id).second)
    add_lines(load_gradebook(database, course), entries);
  if (!is_tied || !list_stand_ins(database, event.id).empty())
    add_lines(load_gradebook(database, course, {event.id}), entries);
}

void add_practice(Database& database, EventProblem problem, Entries& entries) {
  std::vector<RankedPerson> people;
  for (User& user : list_users(database)) people.push_back({user.id, std::move(user.name), true});
  problem.window = load_problem_settings(database, problem.id).window;
  for (const Standing& row : rank({{problem}}, people, load_improvements(database)).rows) {
    const std::string place = "practice on " + problem.id;
    entries[{place, number_of(row.person)}].standing = {row.user, place, {row.total}};
  }
}

Entries entries_of(const Caller& caller, const Stakes& stakes) {
  Entries entries;
  std::set<CourseId> graded;
  for (const EventRef& event : stakes.events) {
    event.is_contest() ? add_board(caller.database(), event, entries)
                       : add_grades(caller.database(), event, graded, entries);
  }
  for (const std::string& id : stakes.practice) {
    try {
      add_practice(caller.database(), {id, caller.catalog().problem(id)->points}, entries);
    } catch (const InputError&) {
      // A problem that cannot be read is worth nothing.
    }
  }
  return entries;
}

std::vector<Fall> falls_between(const Entries& before, const Entries& after) {
  std::vector<Fall> falls;
  for (const auto& [key, old] : before) {
    const auto now = after.find(key);
    if (now == after.end()) continue;
    Fall fall = old.standing;
    fall.after = now->second.standing.before;
    const bool lost_rank =
        fall.before.rank > 0 && (fall.after.rank == 0 || fall.after.rank > fall.before.rank);
    if (std::is_gteq(compare_points(fall.after.points, fall.before.points)) && !lost_rank) continue;
    for (const std::string& reason : old.reasons) {
      if (std::ranges::count(now->second.reasons, reason) == 0) fall.lost_reason = reason;
    }
    falls.push_back(std::move(fall));
  }
  std::ranges::sort(falls, {}, [](const Fall& fall) { return std::tie(fall.place, fall.who); });
  return falls;
}

}  // namespace

std::string Preview::digest() const {
  Digest all;
  all.add(question);
  for (const Fall& fall : falls) {
    all.add(fall.who).add(fall.place).add(fall.lost_reason);
    for (const auto& [points, rank] : {fall.before, fall.after})
      all.add(fmt::format("{}", points)).add(rank);
  }
  return all.hex();
}

void previewed(const Caller& caller, const Stakes& stakes, const std::function<void()>& change) {
  if (!caller.on_preview) return atomically(caller, change);
  if (stakes.events.empty() && stakes.practice.empty()) {
    caller.on_preview({stakes.question});
    return atomically(caller, change);
  }
  atomically(caller, [&] {
    const Entries before = entries_of(caller, stakes);
    change();
    caller.on_preview({stakes.question, falls_between(before, entries_of(caller, stakes))});
  });
}

Preview tried_out(const Caller& caller, const Stakes& stakes, const std::function<void()>& change) {
  struct Tried : std::exception {};
  Preview seen;
  Caller trying = caller;
  trying.on_preview = [&](const Preview& preview) {
    seen = preview;
    throw Tried();
  };
  try {
    previewed(trying, stakes, change);
  } catch (const Tried&) {
    return seen;
  }
  return {};
}

}  // namespace grader::app
