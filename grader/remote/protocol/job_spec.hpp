#pragma once

#include <string>
#include <vector>

#include "catalog/config.hpp"
#include "model/job.hpp"
#include "model/problem.hpp"

namespace grader::remote {

struct TimeMultiplier {
  std::string language;
  double factor = 1;
  bool operator==(const TimeMultiplier&) const = default;
};

/// The part of the daemon's config that bears on a result, and so overrides a worker's.
struct JudgeSettings {
  Limits solution_limits;
  Limits compile_limits;
  Limits helper_limits;
  double wall_time_factor = 0;
  Duration search_time{};
  Duration diagnosis_time{};
  std::vector<TimeMultiplier> multipliers;
  bool operator==(const JudgeSettings&) const = default;
};

/// All that a job needs besides its source and tests. It is a message; the problem's paths stay
/// behind.
struct JobSpec {
  Problem problem;  ///< With no id, if the job needs none.
  JudgeSettings settings;
};

JudgeSettings settings_of(const Config& config);
Config with_settings(Config config, const JudgeSettings& settings);

/// Throws Malformed for what no config.yaml and problem.yaml could give.
void check_spec(const JobSpec& spec, bool needs_problem = true);

/// Returns a digest of how a language is compiled and run, which does not depend on where its
/// programs are installed. Commands never travel: a worker gets jobs in a language only if its own
/// recipe equals the daemon's.
std::string recipe_of(const Language& language);

}  // namespace grader::remote
