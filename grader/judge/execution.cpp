#include "judge/execution.hpp"

#include "base/text.hpp"

namespace grader {
namespace {

bool may_be_bad_luck(const RunOutcome& outcome, const Limits& limits) {
  const bool just_over = outcome.cpu_time > limits.cpu_time && !outcome.stopped_by;
  const bool starved =
      outcome.stopped_by == Limit::wall_time && outcome.waited_for_cpu > limits.wall_time / 10;
  return just_over || starved;
}

}  // namespace

Limits limits_for(const Config& config, const Problem& problem, const Language& language) {
  Limits limits = config.solution_limits;
  limits.cpu_time = scaled(problem.time_limit, language.time_multiplier);
  limits.wall_time = scaled(limits.cpu_time, config.wall_time_factor);
  limits.memory = problem.memory_limit;
  limits.output = problem.output_limit.value_or(limits.output);
  return limits;
}

RunRequest request_for(const Build& build, const Limits& limits,
                       const std::vector<std::string>& arguments) {
  RunRequest request{.folder = build.folder,
                     .readable = build.language->readable,
                     .environment = build.language->environment,
                     .limits = limits};
  for (const std::string& word : build.language->run) {
    request.command.push_back(replaced(word, "{main}", build.main_file));
  }
  request.command.insert(request.command.end(), arguments.begin(), arguments.end());
  return request;
}

RunResult run_fairly(Judge& judge, const RunRequest& request) {
  constexpr int most_runs = 3;
  RunResult result = judge.sandbox.run(request);
  for (int runs = 1; runs < most_runs && may_be_bad_luck(result.outcome, request.limits); ++runs) {
    result = judge.sandbox.run(request);
  }
  return result;
}

}  // namespace grader
