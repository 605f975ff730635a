#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/problem.hpp"
#include "report/standings.hpp"
#include "store/problem_settings.hpp"
#include "store/submissions.hpp"
#include "web/call.hpp"

// Who may see what. Pages and the API reach problems and submissions only through these. What the
// caller may not see is NotFound, just as if it did not exist.
namespace grader::web {

struct VisibleProblem {
  std::shared_ptr<const Problem> problem;
  ProblemSettings settings;
};

/// Ordered by id. The mistakes of problems that cannot be read go to `mistakes`, if it is given.
std::vector<VisibleProblem> visible_problems(const Call& call,
                                             std::vector<std::string>* mistakes = nullptr);

VisibleProblem visible_problem(const Call& call, const std::string& id);

/// The summary of the submission that the path names.
Report visible_summary(const Call& call);

/// How much of a report on `problem` the caller may see.
Feedback feedback_for(const Call& call, const std::string& problem);

/// The whole report as it is now: marked if stale, and redacted.
Report current_report(Service& service, Database& database, SubmissionId id, Feedback feedback);

struct SubmissionPage {
  std::vector<Report> reports;
  std::optional<SubmissionId> next;
};

/// `filter`, narrowed by the query's problem, user, verdict and after.
SubmissionPage visible_submissions(const Call& call, SubmissionFilter filter);

struct StandingsPage {
  Standings standings;  ///< With the rows of this page alone.
  std::optional<std::int64_t> next;
};

/// The scoreboard of `problems`, from the row that the query's `after` names.
StandingsPage standings_page(const Call& call, const std::vector<VisibleProblem>& problems,
                             int limit);

std::vector<StandingsProblem> standings_columns(const std::vector<VisibleProblem>& problems);

}  // namespace grader::web
