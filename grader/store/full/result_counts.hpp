#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/ids.hpp"
#include "store/database.hpp"

namespace grader {

struct ResultCount {
  std::string problem;
  std::string language;
  std::string fingerprint;
  std::int64_t count = 0;
};

/// The event's present results, by what they were graded on. Judge errors and struck submissions
/// are left out.
std::vector<ResultCount> count_results(Database& database, EventId event);

}  // namespace grader
