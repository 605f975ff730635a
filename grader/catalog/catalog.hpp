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

  /// Returns the ids, sorted. Where two folders hold the same id, the earlier folder's problem
  /// counts.
  std::vector<std::string> ids() const;

  /// Returns the problem, which is read again if any of its files has changed. While it has a
  /// mistake, the last good version that this catalog read stays in use. Throws NotFound, or
  /// InputError if there is no such version.
  std::shared_ptr<const Problem> problem(const std::string& id);

  /// Every problem that can be used, ordered by id. For lists: it looks at each problem.yaml alone,
  /// so what comes from a problem's other files may be as old as the last call of problem().
  std::vector<std::shared_ptr<const Problem>> listing();

  /// A sentence for each problem that lies too deep in a configured folder to be used.
  std::vector<std::string> misplaced() const;

  struct Mistake {
    std::string problem;
    std::string message;
    bool has_good_version = false;
  };

  /// Reads every problem, so that each has a good version before anyone edits it.
  void read_all();

  /// Returns the mistakes that reading has found, and that are still there.
  std::vector<Mistake> mistakes();

 private:
  struct Entry {
    std::shared_ptr<const LoadedProblem> good;
    std::string mistake;
    std::string yaml_stamp;  ///< Of the problem.yaml that `good` is from.
  };

  fs::path folder_of(const std::string& id) const;
  std::shared_ptr<const Problem> current_version(const fs::path& folder);
  /// Returns null if the problem has no good version.
  std::shared_ptr<const Problem> listed_version(const fs::path& folder,
                                                const std::string& yaml_stamp);

  const Config& config_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;  ///< By folder.
};

}  // namespace grader
