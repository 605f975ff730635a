#pragma once

// What rubrics and regrades add to other pages.

#include <string>
#include <vector>

#include "contest/course.hpp"
#include "model/report.hpp"
#include "web/call.hpp"

namespace grader::web {

/// Returns "?section=…" for a link that keeps the page's section, or "" if it has none.
std::string section_query(const Call& call);

/// The link to a student's regrade requests. Null unless they are the caller and the marks are
/// released.
Json regrades_link_view(const Call& call, const Assignment& assignment, PersonId student);

/// For regrade.mustache: the requests of a student and their team.
Json regrades_view(const Call& call, const Assignment& assignment, PersonId student);

/// Where the caller asks for a regrade of this work. Empty if they cannot.
std::string ask_regrade_url(const Call& call, const Report& report);

/// For teaching.mustache: the courses that the caller is staff of. Null if there is none.
Json teaching_view(const Call& call);

}  // namespace grader::web
