#pragma once

#include "campus/one_time.hpp"
#include "web/campus/arrival.hpp"

namespace grader::web {

/// The log-ins that are under way.
struct Arrivals {
  /// People who have been asked whether an account is theirs, by the cookie of their browser.
  campus::OneTime<Arrival> undecided{std::chrono::minutes(30), 10'000};
};

}  // namespace grader::web
