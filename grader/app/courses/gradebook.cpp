#include "app/courses/gradebook.hpp"

#include <algorithm>
#include <iterator>

#include "app/capabilities.hpp"
#include "app/contests/restrictions.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/confinement.hpp"
#include "app/courses/courses.hpp"
#include "app/permissions.hpp"
#include "contest/exam.hpp"
#include "contest/weights.hpp"
#include "store/assignments.hpp"
#include "store/attempts.hpp"
#include "store/contests.hpp"
#include "store/courses.hpp"

namespace grader::app {
namespace {

/// With `only`, that person gets a line even if they are no member, such as a stand-in.
std::vector<Member> students_of(Database& database, CourseId course, std::optional<PersonId> only) {
  if (only) return {load_member(database, course, *only).value_or(Member{.id = *only})};
  std::vector<Member> students = list_members(database, course);
  std::erase_if(students, [](const Member& member) { return member.role != CourseRole::student; });
  return students;
}

/// Returns the assignments that must be graded. Late days tie each one to all the others.
std::vector<Assignment> assignments_behind(Database& database, const Course& course,
                                           std::optional<EventId> only,
                                           std::optional<PersonId> of) {
  return only && course.rules.late_days == 0 ? std::vector{load_assignment(database, *only, of)}
                                             : list_assignments(database, course, of);
}

void narrow(Gradebook& book, std::optional<EventId> only) {
  if (!only) return;
  book.keep([&](const Assignment& assignment) { return assignment.id == only; });
  book.is_whole = false;
}

/// Returns the reason, if any, to withhold the assignment's points from all its students.
Withheld withheld_from_all(const Assignment& assignment, const Gradebook& book,
                           const std::vector<Participation>& running, Timestamp now) {
  for (const Participation& part : running) {
    if (part.contest.rules != Rules::icpc) continue;
    for (const ContestProblem& problem : part.contest.problems) {
      if (std::ranges::count(assignment.event.problems, problem.id, &EventProblem::id) > 0)
        return Withheld::contest;
    }
  }
  const auto may_sit = [&](const GradeLine& line) {
    return assignment.may_earn(line.student.id, now);
  };
  return assignment.event.policy.duration && std::ranges::any_of(book.lines, may_sit)
             ? Withheld::others_sittings
             : Withheld::no;
}

/// The attempts that can count for a person: their own and their team's.
std::vector<Attempt> attempts_for(Database& database, const Assignment& assignment,
                                  PersonId person) {
  std::vector<Attempt> attempts;
  for (const PersonId mate : assignment.event.participant_of(person).people) {
    std::ranges::move(load_candidates(database, assignment, mate), std::back_inserter(attempts));
  }
  return attempts;
}

}  // namespace

Gradebook gradebook(const Caller& caller, CourseId course) {
  const Membership membership = find_course(caller, course);
  if (capabilities(membership).see_work)
    return load_gradebook(caller.database(), membership.course, {.now = caller.arrived_at});
  Gradebook book = gradebook_seen_by(caller, membership.course, require_user(caller.actor).id);
  if (const auto exam = running_exam(caller))
    book.keep([&](const Assignment& one) { return one.id == exam->assignment.id; });
  return book;
}

Gradebook gradebook(const Caller& caller, EventId assignment) {
  const Course course = find_assignment(caller, assignment).course;
  if (capabilities(find_course(caller, course.id)).see_work)
    return load_gradebook(caller.database(), course,
                          {.assignment = assignment, .now = caller.arrived_at});
  return gradebook_seen_by(caller, course, require_user(caller.actor).id, assignment);
}

Gradebook gradebook_of(const Caller& caller, CourseId course, PersonId student) {
  if (member_of(caller, course, student).role != CourseRole::student)
    throw NotFound("the course has no such student");
  return load_gradebook(caller.database(), find_course(caller, course).course,
                        {.person = student, .now = caller.arrived_at});
}

Gradebook find_gradebook(const Caller& caller, const std::string& path) {
  return names_assignment(path) ? gradebook(caller, find_assignment(caller, path).id)
                                : gradebook(caller, find_course(caller, path).course.id);
}

Gradebook load_gradebook(Database& database, const Course& course, const GradeQuery& query) {
  std::vector<Assignment> assignments =
      assignments_behind(database, course, query.assignment, query.person);
  std::vector<Member> students = students_of(database, course.id, query.person);
  if (!query.person && (query.assignment || assignments.size() == 1)) {
    std::ranges::move(
        list_stand_ins(database, query.assignment ? *query.assignment : assignments[0].id),
        std::back_inserter(students));
  }
  std::vector<std::vector<Attempt>> attempts;
  attempts.reserve(assignments.size());
  for (Assignment& assignment : assignments) {
    if (query.released_only) withhold_marks(assignment);
    attempts.push_back(query.person ? attempts_for(database, assignment, *query.person)
                                    : load_candidates(database, assignment));
  }
  Gradebook book =
      make_gradebook(course, std::move(assignments), std::move(students), attempts, query.now);
  narrow(book, query.assignment);
  return book;
}

Gradebook gradebook_seen_by(const Caller& caller, const Course& course, PersonId student,
                            std::optional<EventId> only, const std::optional<Attempt>& adding) {
  Database& database = caller.database();
  // Those that have not opened still weigh in the percentage.
  std::vector<Assignment> all = assignments_behind(database, course, only, student);
  const auto has_opened = [&](const Assignment& one) {
    return window_for(one.event, student).has_opened(caller.arrived_at);
  };
  const Restrictions restrictions(caller);
  std::vector<std::vector<Attempt>> attempts(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    withhold_marks(all[i]);
    if (!has_opened(all[i])) continue;
    attempts[i] = attempts_for(database, all[i], student);
    restrictions.withhold_scores(attempts[i]);
    if (adding && only == all[i].id) attempts[i].push_back(*adding);
  }
  Gradebook book = make_gradebook(course, std::move(all), students_of(database, course.id, student),
                                  attempts, caller.arrived_at);
  book.keep(has_opened);
  for (std::size_t i = 0; i < book.assignments.size() && student == person_of(caller.actor); ++i) {
    if (!is_sealed(caller, book.assignments[i], student)) continue;
    seal(book.assignments[i].event);
    seal(book.lines.at(0).assignments[i]);
  }
  narrow(book, only);
  return book;
}

std::map<EventId, std::vector<ReleasedPoints>> released_points(Database& database,
                                                               const Course& course,
                                                               Timestamp now) {
  const Gradebook book = load_gradebook(database, course, {.released_only = true, .now = now});
  const auto running = list_contests(database, PersonId{}, {.started_by = now, .not_over_at = now});
  std::map<EventId, std::vector<ReleasedPoints>> all;
  for (std::size_t i = 0; i < book.assignments.size(); ++i) {
    const Assignment& assignment = book.assignments[i];
    const Withheld withheld = withheld_from_all(assignment, book, running, now);
    // Work that came too late has no cell, but is worth 0. Work that awaits its result is not yet.
    const std::map<PersonId, bool> authors = load_authors(database, assignment.id);
    const auto is_graded = [&](PersonId mate) {
      return authors.contains(mate) && !authors.at(mate);
    };
    for (const GradeLine& line : book.lines) {
      const Standing& row = line.assignments[i];
      ReleasedPoints& own = all[assignment.id].emplace_back();
      own = {.student = row.person, .max_points = row.max_total, .withheld = withheld};
      if (!window_for(assignment.event, row.person).has_opened(now))
        own.withheld = Withheld::unopened;
      if (assignment.event.policy.duration && assignment.may_earn(row.person, now))
        own.withheld = Withheld::own_sitting;
      if (has_work_or_marks(row) ||
          std::ranges::any_of(assignment.event.participant_of(row.person).people, is_graded))
        own.earned = row.total;
      if (own.withheld == Withheld::no) own.points = own.earned;
    }
  }
  return all;
}

}  // namespace grader::app
