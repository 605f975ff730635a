#pragma once

// What a problem's page shows and takes because of its kind of task.

#include "model/problem.hpp"
#include "web/call.hpp"
#include "web/http/message.hpp"

namespace grader::web {

/// For task.mustache: named files, inputs to download and starter code.
Json task_view(const Config& config, const Problem& problem);

/// A test's input, if the problem is output-only. Throws NotFound.
Response test_input(Call& call);

}  // namespace grader::web
