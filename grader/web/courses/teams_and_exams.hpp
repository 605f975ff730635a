#pragma once

#include "contest/course.hpp"
#include "web/call.hpp"

namespace grader::web {

/// For team_and_exam.mustache: what a student's card shows of their team. Null if nothing.
Json own_team_view(const Call& call, const Assignment& assignment, PersonId student);

/// The same for their sitting. Null unless it is an exam.
Json own_sitting_view(const Call& call, const Assignment& assignment, PersonId student,
                      bool has_points);

/// A student's card of one assignment, as a page.
Response show_own_assignment(const Call& call, Json view);

}  // namespace grader::web
