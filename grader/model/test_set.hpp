#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "model/fields.hpp"

namespace grader {

class CacheEntry;

/// What a stored test has beside its input and answer.
struct TestSetup {
  std::vector<std::string> args;
  int exit_code = 0;
  std::vector<std::string> given;     ///< The files that the working folder starts with.
  std::vector<std::string> expected;  ///< Those that must be there afterwards.
  bool operator==(const TestSetup&) const = default;
};
GRADER_FIELDS(TestSetup, args, exit_code, given, expected);

struct Test {
  std::string name;
  std::string subtask;
  bool sample = false;
  double points = 1;  ///< Its weight in its subtask, and the most that a checker may give it.
  std::vector<std::string> checker_flags;  ///< These follow the checker's own.
  TestSetup setup;
};
GRADER_FIELDS(Test, name, subtask, sample, points, checker_flags, setup);

/// The files of one test. `answer` is read only if the checker needs it.
struct TestFiles {
  fs::path input;
  fs::path answer;
  std::map<std::string, fs::path> given;  ///< These two by the names in the test's setup.
  std::map<std::string, fs::path> expected;
};

/// Tests in a folder: SUBTASK/NAME.in and, where the checker needs it, SUBTASK/NAME.ans. Generated
/// and fetched sets never change. Stored tests lie in the problem's folder, and may be edited.
struct TestSet {
  fs::path folder;
  std::string digest;  ///< A digest of the tests' names and content.
  std::uint64_t seed = 0;
  std::vector<Test> tests;
  /// Keeps its files in the data folder from being removed. Null if it has none there.
  std::shared_ptr<const CacheEntry> in_use;
  /// For stored tests, their files' stamps when the digest was computed.
  std::string stamp;
  /// For stored tests, the real paths of files that are named otherwise or have a converted copy.
  std::map<std::string, fs::path> converted;

  static std::string stem_of(const Test& test) { return test.subtask + "/" + test.name; }
  static std::string input_name(const Test& test) { return stem_of(test) + ".in"; }
  static std::string answer_name(const Test& test) { return stem_of(test) + ".ans"; }
  /// Returns the names of all of the test's files. The answer's file need not exist.
  static std::vector<std::string> names_of(const Test& test);

  fs::path file(const std::string& name) const {
    const auto copy = converted.find(name);
    return copy != converted.end() ? copy->second : folder / name;
  }
  fs::path input_of(const Test& test) const { return file(input_name(test)); }
  fs::path answer_of(const Test& test) const { return file(answer_name(test)); }
  TestFiles files_of(const Test& test) const;
};

}  // namespace grader
