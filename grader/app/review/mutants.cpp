#include "app/review/mutants.hpp"

#include "app/permissions.hpp"
#include "app/problems/problems.hpp"
#include "app/problems/versions/allowance.hpp"
#include "app/submissions/submitting.hpp"
#include "base/unicode.hpp"
#include "dispatch/job_kind.hpp"
#include "judge/repair/mutants.hpp"
#include "model/codec.hpp"
#include "store/full/problem_versions.hpp"

namespace grader::app {

std::vector<Review> mutants_reviews(const Caller& caller, const std::string& problem) {
  const auto found = problem_for(caller, problem, &ProblemCapabilities::see_tests);
  return list_reviews(caller.database(),
                      {.kind = std::string(mutants_kind.name), .problem = found->id});
}

JobId queue_mutants(const Caller& caller, const std::string& problem) {
  for (const Review& earlier : mutants_reviews(caller, problem)) {
    if (!earlier.done) return earlier.id;
  }
  const auto found = find_problem(caller, problem);
  const PersonId person = require_user(caller.actor).id;
  if (has_teacher_limits(caller.database(), person) &&
      count_jobs_of(caller.database(), person, std::string(mutants_kind.name)) > 0)
    throw InputError("your search on another problem has not ended; try again in two minutes");
  require_time_left(caller.config(), caller.database(), person);
  NewJob job{std::string(mutants_kind.name), Priority::explanation, person};
  job.subject.problem = found->id;
  job.subject.program = solution_to_mutate(caller.config(), *found);
  const std::string title = harmless_line(preview(job.subject.program.name, 100));
  const JobId id = start_review(caller.database(), job, {.problem = found->id, .title = title});
  announce_work(caller);
  return id;
}

Review mutants_review(const Caller& caller, JobId id) {
  require_known(caller.actor);
  std::optional<Review> review = find_review(caller.database(), id);
  if (!review || review->kind != mutants_kind.name ||
      !problem_if_visible(caller, review->problem) ||
      !visible_problem(caller, review->problem).may.see_tests)
    throw NotFound("you have no result {}", id);
  return std::move(*review);
}

Mutants mutants_of(const Review& review) {
  if (!review.has_result()) throw NotFound("that search has no result");
  return unpack<Mutants>(review.result);
}

}  // namespace grader::app
