#include "app/teaching/overview.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "app/capabilities.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/permissions.hpp"
#include "app/teaching/regrades.hpp"
#include "app/teaching/rubrics.hpp"
#include "store/attempts.hpp"
#include "store/courses.hpp"
#include "store/downloads.hpp"
#include "store/full/grade_outbox.hpp"
#include "store/submissions.hpp"

namespace grader::app {
namespace {

std::size_t count_handed_in(Database& database, const Assignment& assignment,
                            const std::vector<Member>& students) {
  const std::map<PersonId, bool> authors = load_authors(database, assignment.id);
  return std::ranges::count_if(students, [&](const Member& student) {
    return std::ranges::any_of(assignment.event.participant_of(student.id).people,
                               [&](PersonId mate) { return authors.contains(mate); });
  });
}

void add_faults(const Caller& caller, AssignmentNeeds& needs) {
  const EventId id = needs.assignment.id;
  if (count_unsettled(caller.database(), id) > 0) {
    needs.judge_errors = std::ranges::count(
        list_submissions(caller.database(), {.verdict = Verdict::judge_error, .event = id}), false,
        &Report::struck);
  }
  for (const EventProblem& problem : needs.assignment.event.problems) {
    try {
      caller.catalog().problem(problem.id);
    } catch (const InputError&) {
      needs.unreadable.push_back(problem.id);
    }
  }
}

void add_marking_needs(const Caller& caller, const Among& among, AssignmentNeeds& needs) {
  const Assignment& assignment = needs.assignment;
  needs.to_place = list_unplaced(caller.database(), assignment.id).size() +
                   list_stand_ins(caller.database(), assignment.id).size();
  if (assignment.event.policy.rubric.empty()) return;
  needs.to_mark =
      std::ranges::count_if(marking_lines(caller, assignment, among), &MarkingLine::waits);
  needs.to_release = needs.to_mark == 0 && !assignment.released && !assignment.event.marks.empty();
}

TaughtCourse taught_course(const Caller& caller, const Membership& membership,
                           std::vector<Member> students, const Among& among) {
  std::erase_if(students, [](const Member& member) { return member.role != CourseRole::student; });
  TaughtCourse course{membership, students.size()};
  course.stuck_grades = count_stuck_grades(caller.database(), membership.course.id);
  std::map<EventId, std::size_t> waiting;
  for (const StudentRegrade& entry : regrade_queue(caller, membership.course.id, among)) {
    if (!entry.request.answered_at) ++waiting[entry.request.event.id];
  }
  for (Assignment& assignment : visible_assignments(caller, membership)) {
    AssignmentNeeds& needs = course.assignments.emplace_back();
    needs.to_answer = waiting[assignment.id];
    if (!assignment.event.window.is_late(caller.arrived_at))
      needs.handed_in = count_handed_in(caller.database(), assignment, students);
    needs.assignment = std::move(assignment);
    add_marking_needs(caller, among, needs);
    add_faults(caller, needs);
  }
  std::ranges::stable_sort(course.assignments, {}, [](const AssignmentNeeds& needs) {
    return needs.assignment.event.window.due.value_or(Timestamp::max());
  });
  return course;
}

}  // namespace

std::vector<TaughtCourse> taught_courses(const Caller& caller,
                                         const std::function<Among(CourseId)>& among) {
  std::vector<TaughtCourse> courses;
  for (const Membership& membership : visible_courses(caller)) {
    if (!capabilities(membership).mark) continue;
    std::vector<Member> members = list_members(caller.database(), membership.course.id);
    const auto own = std::ranges::find(members, person_of(caller.actor), &Member::id);
    if (own != members.end()
            ? own->role != CourseRole::student
            : std::ranges::count(members, CourseRole::teacher, &Member::role) == 0) {
      courses.push_back(taught_course(caller, membership, std::move(members),
                                      among ? among(membership.course.id) : Among()));
    }
  }
  return courses;
}

}  // namespace grader::app
