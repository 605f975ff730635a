#pragma once

#include "web/call.hpp"

namespace grader::web {

/// Whether the toolchain is on this machine, or on a remote worker that is connected.
bool can_grade(const Service& service, const Language& language);

/// Returns once the submission is on disk.
SubmissionId queue_submission(const Call& call, const Problem& problem, Program program,
                              bool all_tests);

}  // namespace grader::web
