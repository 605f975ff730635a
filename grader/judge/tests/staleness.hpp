#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "catalog/catalog.hpp"
#include "model/report.hpp"

namespace grader {

/// Returns a digest of all that a result depends on besides the solution: tests, limits, checker
/// and scores.
std::string fingerprint_of(const Config& config, const Problem& problem, const Language& language,
                           const std::string& test_set);

/// Compares results with their problems as they are now. It looks at each problem once, so make a
/// new one for each command or request.
class Staleness {
 public:
  Staleness(const Config& config, Catalog& catalog) : config_(config), catalog_(catalog) {}

  /// Sets `report.stale`.
  void mark(Report& report);

 private:
  std::optional<std::string> fingerprint_now(const Report& report);

  const Config& config_;
  Catalog& catalog_;
  std::map<std::pair<std::string, std::string>, std::optional<std::string>> fingerprints_;
};

}  // namespace grader
