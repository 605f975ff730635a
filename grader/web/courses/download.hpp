#pragma once

#include "app/courses/downloads/class_handin.hpp"
#include "lms/download.hpp"
#include "web/call.hpp"
#include "web/http/form.hpp"

namespace grader::web {

/// Grades the form's file `download`, with its file `sheet` if it has one.
void submit_uploads(const Call& call, EventId event, const Form& form, app::ClassHandin handin);

/// Finds the work whose number follows the course and the assignment in the path.
lms::StoredWork work_in_path(const Call& call);

}  // namespace grader::web
