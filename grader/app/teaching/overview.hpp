#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "app/teaching/among.hpp"
#include "contest/course.hpp"
#include "store/courses.hpp"

namespace grader::app {

/// What an assignment needs from its staff.
struct AssignmentNeeds {
  Assignment assignment;
  std::size_t handed_in = 0;  ///< How many students have. It is counted only until the due time.
  std::size_t to_mark = 0;
  std::size_t to_answer = 0;
  std::size_t to_place = 0;
  bool to_release = false;  ///< Its rubric is fully marked, and students do not see that yet.
  std::size_t judge_errors = 0;
  std::vector<std::string> unreadable;  ///< Its problems that cannot be read.
};

struct TaughtCourse {
  Membership membership;
  std::size_t students = 0;
  std::vector<AssignmentNeeds> assignments;  ///< The soonest due first.
  int stuck_grades = 0;  ///< Grades that have not reached its learning platform.
};

/// Returns the courses that the caller is staff of, and that are not archived. An admin also gets
/// those that have no teacher. `among` says whose marks and requests are counted in each.
std::vector<TaughtCourse> taught_courses(const Caller& caller,
                                         const std::function<Among(CourseId)>& among = {});

}  // namespace grader::app
