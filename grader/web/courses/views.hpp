#pragma once

// What the pages of a course share.

#include <string>

#include "app/capabilities.hpp"
#include "contest/course.hpp"
#include "web/call.hpp"

namespace grader::web {

/// A page of a course, with the course's heading and tabs as `course` in its view.
Response course_page(const Call& call, const std::string& name, const std::string& title,
                     Json view);

/// The assignment's title and rules, with the due time of `person`.
Json assignment_view(const Call& call, const Assignment& assignment, PersonId person = {});

/// For coursework.mustache: each assignment, with what the student of `line` has earned and why.
Json coursework_view(const Call& call, const Gradebook& book, const GradeLine& line);

/// For course_standing.mustache: percentages and late days. Null if the course has no such rule.
Json standing_view(const Gradebook& book, const GradeLine& line);

/// coursework_view() of the caller in each course that they take now.
Json own_courses_view(const Call& call);

/// Both throw unless the caller has the right.
Course course_in_path(const Call& call, app::EventRight right = &app::EventCapabilities::read);
Assignment assignment_in_path(const Call& call, app::EventRight right);

}  // namespace grader::web
