#pragma once

#include <map>
#include <mutex>
#include <string>

#include "model/test_set.hpp"

namespace grader {

/// Returns a digest of the tests' names, subtasks, settings and content.
std::string digest_of(const TestSet& set);

/// The content of manifest.json, which lists a set's tests.
std::string manifest_of(const TestSet& set);
void write_manifest(const TestSet& set);
TestSet read_manifest(const fs::path& folder);

/// Whether the folder's name is the digest of the set in it: a CacheEntry::Witness.
bool matches_its_name(const fs::path& folder);

/// Remembers the latest manifest of each problem, which every job would otherwise parse again.
/// Safe for several threads.
class Manifests {
 public:
  /// read_manifest() of a folder that is named by its digest, and so never changes.
  TestSet read(const fs::path& folder);

 private:
  std::mutex mutex_;
  std::map<fs::path, TestSet> latest_;  ///< By the folder's parent.
};

}  // namespace grader
