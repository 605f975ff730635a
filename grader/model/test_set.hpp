#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/file_lock.hpp"

namespace grader {

struct Test {
  std::string name;
  std::string group;
  bool sample = false;
  double points = 1;  ///< Its weight in its group, and the most that a checker may give it.
  std::vector<std::string> checker_flags;  ///< These follow the checker's own.
};

/// A folder of tests that never changes: manifest.json, GROUP/NAME.in and, where the checker needs
/// it, GROUP/NAME.ans.
struct TestSet {
  fs::path folder;
  std::string digest;  ///< Of the tests' names and content.
  std::uint64_t seed = 0;
  std::vector<Test> tests;
  std::shared_ptr<FileLock> in_use;  ///< Keeps the folder from being removed.

  fs::path input_of(const Test& test) const { return folder / test.group / (test.name + ".in"); }
  fs::path answer_of(const Test& test) const { return folder / test.group / (test.name + ".ans"); }
};

}  // namespace grader
