#pragma once

// What rubrics and regrades add to other pages.

#include <string>
#include <vector>

#include "contest/course.hpp"
#include "model/report.hpp"
#include "web/call.hpp"

namespace grader::web {

/// Keeps the section that the page was asked for in a link. Empty if there is none.
std::string section_query(const Call& call);

/// How a student's requests stand, if they are the caller and the marks are released. Else null.
Json regrades_link_view(const Call& call, const Assignment& assignment, PersonId student);

/// For regrade.mustache: the requests of a student and their team.
Json regrades_view(const Call& call, const Assignment& assignment, PersonId student);

/// Where the caller asks for a regrade of this work. Empty if they cannot.
std::string ask_regrade_url(const Call& call, const Report& report);

/// For teaching.mustache: the courses that the caller is staff of. Null if there is none.
Json teaching_view(const Call& call);

}  // namespace grader::web
