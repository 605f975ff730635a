#include "app/teaching/first_steps.hpp"

#include <algorithm>
#include <vector>

#include "app/capabilities.hpp"
#include "app/contests/contests.hpp"
#include "app/courses/courses.hpp"
#include "app/problems/sharing.hpp"
#include "app/submissions/submissions.hpp"
#include "store/assignments.hpp"

namespace grader::app {

std::optional<FirstSteps> first_steps(const Caller& caller) {
  const std::optional<User>& user = caller.actor.user;
  if (!user || (user->admin && !visible_contests(caller).empty())) return std::nullopt;
  std::vector<Membership> courses = visible_courses(caller);
  std::erase_if(courses, [](const Membership& one) { return !capabilities(one).manage; });
  for (const Membership& one : courses) {
    if (!list_assignments(caller.database(), one.course, user->id).empty()) return std::nullopt;
  }
  std::erase_if(courses, [](const Membership& one) { return one.course.archived; });
  if (courses.empty()) {
    if (!user->admin) return std::nullopt;
    const auto latest = find_submissions(caller, {.newest_first = true, .limit = 1}).reports;
    if (!latest.empty() && latest.front().author != user->id) return std::nullopt;
    return FirstSteps{};
  }
  FirstSteps steps{courses.front().course};
  const std::vector<Member> members = members_of(caller, courses.front().course.id);
  steps.has_students = std::ranges::count(members, CourseRole::student, &Member::role) > 0;
  steps.has_problem = owns_problems(caller);
  return steps;
}

}  // namespace grader::app
