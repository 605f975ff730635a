#pragma once

// What the database holds about a problem whose folder goes, or has gone.

#include <string>
#include <string_view>
#include <vector>

#include "store/database.hpp"

namespace grader {

struct ProblemUse {
  int submissions = 0;
  int jobs = 0;                     ///< How many wait or run, not counting imports and checks.
  std::vector<std::string> events;  ///< The names of the events that have it.
};

ProblemUse use_of_problem(Database& database, const std::string& problem);

/// Files the problem's submissions and versions under `former_id`, and drops its settings, drafts,
/// standings, suggestions and reviews.
void retire_problem(Database& database, const std::string& problem, const std::string& former_id);

/// Whether a submission's problem is a `former_id`, such as "sums~1". No problem can have such an
/// id.
inline bool is_former_id(std::string_view problem) {
  return problem.find('~') != std::string_view::npos;
}

}  // namespace grader
