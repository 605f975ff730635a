#pragma once

#include <string>

#include "campus/oidc.hpp"
#include "campus/one_time.hpp"
#include "web/campus/arrival.hpp"

namespace grader::web {

/// Someone who has been sent to the provider.
struct OidcVisit {
  campus::OidcAttempt attempt;
  std::string browser;
  std::string next;
};

/// The log-ins that are under way.
struct Arrivals {
  /// Throws InputError if the provider's address cannot be called. It calls nobody.
  explicit Arrivals(const OidcConfig& config);

  campus::OidcProvider provider;
  campus::OneTime<OidcVisit> visits;  ///< By their state.
  /// People who have been asked whether an account is theirs, by the cookie of their browser.
  campus::OneTime<Arrival> undecided{std::chrono::minutes(30), 10'000};
};

}  // namespace grader::web
