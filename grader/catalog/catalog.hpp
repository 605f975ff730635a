#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "catalog/config.hpp"
#include "catalog/problem_yaml.hpp"
#include "model/problem.hpp"

namespace grader {

/// The problems in the configured folders, as they are on disk now. Safe for several threads.
class Catalog {
 public:
  explicit Catalog(const Config& config) : config_(config) {}

  /// Sorted. Where two folders hold the same id, the earlier one's counts.
  std::vector<std::string> ids() const;

  /// Read again if any of its files changed. Throws NotFound, or InputError for a mistake in it.
  std::shared_ptr<const Problem> problem(const std::string& id);

 private:
  fs::path folder_of(const std::string& id) const;

  const Config& config_;
  std::mutex mutex_;
  std::map<fs::path, std::shared_ptr<const LoadedProblem>> loaded_;
};

}  // namespace grader
