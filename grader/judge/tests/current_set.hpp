#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/file_lock.hpp"
#include "catalog/config.hpp"
#include "model/problem.hpp"

// DATA/tests/PROBLEM holds current.json, which describes the current test set, and a folder for
// each generated set, named by its digest. Replacing that file is the one step that changes the
// tests; if the folder is missing, the seed makes it again. A seed cannot be made again, so the
// file has a checksum and a spare copy.
namespace grader {

inline constexpr std::array current_set_files{"current.json", "current.spare.json"};

/// The content of current.json.
struct CurrentSet {
  std::string digest;
  std::uint64_t seed = 0;     ///< It means nothing without a `recipe`.
  std::string recipe;         ///< The digest of all that generated the set.
  std::string failed_recipe;  ///< A later recipe that could not replace the set.
  std::string failure;
  std::string stamp;                   ///< Of stored tests, when `digest` was computed.
  std::vector<std::string> converted;  ///< The stored files that have a converted copy.
};

/// The seed of a problem's first tests. It comes from the secret in DATA/seed, which is made
/// if it is missing, and tells nothing of that secret or of other problems' seeds.
std::uint64_t first_seed(const Config& config, const Problem& problem);

fs::path sets_folder(const Config& config, const Problem& problem);

/// Takes the lock that whoever changes the folder must hold. A missing folder is made first.
FileLock lock_sets(const fs::path& sets);

/// Reads the first copy of the record that is whole. Returns an empty record if there is no copy,
/// and nothing if all are damaged.
std::optional<CurrentSet> find_current_set(const fs::path& sets);

/// Like find_current_set(), but throws a ProblemError that names the file if all copies are
/// damaged.
CurrentSet read_current_set(const fs::path& sets);

void write_current_set(const fs::path& sets, const CurrentSet& current);

/// Writes both copies again if they differ, unless someone holds lock_sets(). True if current.json
/// was damaged.
bool repair_current_set(const fs::path& sets);

}  // namespace grader
