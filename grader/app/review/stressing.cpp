#include "app/review/stressing.hpp"

#include "app/permissions.hpp"
#include "app/problems/problems.hpp"
#include "app/submissions/submitting.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "dispatch/job_kind.hpp"
#include "judge/build/toolchain.hpp"
#include "judge/explain/stress.hpp"
#include "judge/tests/test_sets.hpp"
#include "model/codec.hpp"

namespace grader::app {

Duration stress_time(const std::string& typed, Duration usual, Duration most) {
  if (trimmed(typed).empty()) return usual;
  const Duration time = typed_span(typed, "the time");
  if (time < std::chrono::seconds(1) || time > most) {
    throw InputError("the time must be from 1s to {}m", most / std::chrono::minutes(1));
  }
  return time;
}

StressResult stress_here(const Caller& caller, const std::string& problem,
                         const StressRequest& request) {
  require_operator(caller.actor);
  const Duration time = stress_time(request.time, usual_stress_time, std::chrono::hours(24));
  const auto found = find_problem(caller, problem);
  require_installed(caller.config().language(request.program.language));
  if (request.against) require_installed(caller.config().language(request.against->language));
  return stress(caller.backend.judge(), *found, request.program,
                {time, random_seed(), request.against});
}

JobId queue_stress(const Caller& caller, const Scope& scope, const StressRequest& request) {
  const Duration time = stress_time(request.time, usual_stress_time, std::chrono::minutes(2));
  require_generator(*caller.catalog().problem(scope.problem));
  require_gradable(caller, request.program);
  if (request.against) require_gradable(caller, *request.against);
  NewJob job{std::string(stress_kind.name), Priority::explanation, require_user(caller.actor).id};
  job.subject.problem = scope.problem;
  job.subject.program = request.program;
  job.subject.options = pack(StressSettings{time, random_seed(), request.against});
  Review review{.problem = scope.problem, .event = scope.event};
  review.title = harmless_line(preview(request.program.name, 100));
  if (request.against)
    review.title += harmless_line(" against " + preview(request.against->name, 100));
  const JobId id = start_review(caller.database(), job, review);
  announce_work(caller);
  return id;
}

StressResult stress_result_of(const Review& review) {
  if (!review.has_result()) throw NotFound("that stress run has no result");
  return unpack<StressResult>(review.result);
}

}  // namespace grader::app
