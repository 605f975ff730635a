#include <functional>

#include "app/audit.hpp"
#include "app/contests/contests.hpp"
#include "app/courses/assignments.hpp"
#include "app/previews.hpp"
#include "app/problems/problems.hpp"
#include "dispatch/job_kind.hpp"

namespace grader::app {

ProblemSettings schedule_problem(const Caller& caller, const std::string& id,
                                 const std::function<void(ProblemSettings&)>& edit) {
  const auto problem = problem_for(caller, id, &ProblemCapabilities::change);
  ProblemSettings settings;
  previewed(caller, {.practice = {id}}, [&] {
    settings = load_problem_settings(caller.database(), id);
    settings.hidden = is_hidden(*problem, settings);
    edit(settings);
    const auto& [opens, due, calendar, closes] = settings.window;
    const auto in_words = [](const auto& time) { return time ? format_timestamp(*time) : "none"; };
    if (opens && due && *due < *opens) {
      throw InputError("the deadline, {}, is before the opening time, {}", in_words(due),
                       in_words(opens));
    }
    save_problem_settings(caller.database(), id, settings);
    audit(caller, "problem.schedule",
          fmt::format("set {}: hidden {}, opens {}, deadline {}", id,
                      settings.hidden.value_or(false) ? "yes" : "no", in_words(opens),
                      in_words(due)));
  });
  return settings;
}

}  // namespace grader::app
