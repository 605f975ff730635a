#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/review/scope.hpp"
#include "model/review.hpp"

namespace grader::app {

/// Groups each author's latest failure by its cause. Those who have solved the problem are left out
/// unless `with_solvers`. `scope` is from problem_scope().
Failures group_failures(const Caller& caller, const Scope& scope, bool with_solvers);

/// Throws NotFound.
const FailureGroup& group_in(const Failures& failures, const std::string& id);

/// What staff give to a whole group. An empty comment, or missing points, are left out.
struct GroupMark {
  std::string comment;
  std::optional<double> points;
  std::string reason;
};

/// Marks, in one step, the submissions whose authors are still students, and returns them. A
/// comment that a submission has already is not repeated.
std::vector<SubmissionId> mark_group(const Caller& caller, const Scope& scope,
                                     const std::vector<SubmissionId>& ids, const GroupMark& mark);

}  // namespace grader::app
