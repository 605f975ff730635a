#include "app/problems/versions/stale_results.hpp"

#include <algorithm>

#include "app/contests/contests.hpp"
#include "judge/tests/staleness.hpp"
#include "store/full/result_counts.hpp"

namespace grader::app {

std::map<std::string, std::size_t> stale_results(const Caller& caller, const Participation& part) {
  const Contest contest = as_jury(part).contest;
  Staleness staleness(caller.config(), caller.catalog());
  std::map<std::string, std::size_t> stale;
  for (const ResultCount& results : count_results(caller.database(), contest.id)) {
    const auto problem = std::ranges::find(contest.problems, results.problem, &ContestProblem::id);
    if (problem == contest.problems.end()) continue;
    Report report;
    report.problem = results.problem;
    report.language = results.language;
    report.grading = Grading{.fingerprint = results.fingerprint};
    staleness.mark(report);
    if (report.stale) stale[problem->label] += static_cast<std::size_t>(results.count);
  }
  return stale;
}

}  // namespace grader::app
