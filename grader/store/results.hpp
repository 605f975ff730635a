#pragma once

#include <vector>

#include "model/report.hpp"
#include "store/database.hpp"

namespace grader {

/// Makes this the submission's result; the one before moves to the history. A JE leaves the
/// submission the score that it had.
void add_result(Database& database, SubmissionId id, const Grading& grading);

/// These add an explanation to the submission's current result.
void add_counterexample(Database& database, SubmissionId id, const Counterexample& found);
void add_diagnosis(Database& database, SubmissionId id, const std::vector<Cause>& diagnosis);

}  // namespace grader
