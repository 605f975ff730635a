#pragma once

#include <string>

#include "actions/action.hpp"
#include "app/courses/exams/sittings.hpp"

namespace grader::actions {

Actions exam_actions();

Json candidate_json(const app::Candidate& candidate);

/// What the form for extra time shows.
Values extra_time_values(const app::Candidate& candidate);

/// Tells a student's sitting from the one that follows a reset.
std::string sitting_key(const app::Candidate& candidate);

/// "90m", or "62m30s".
std::string span_text(Duration span);

}  // namespace grader::actions
