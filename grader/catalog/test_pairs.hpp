#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"

namespace grader {

struct TestPair {
  std::string group;  ///< From its folder. Empty if all tests lie in one.
  std::string name;   ///< Plain, and no other test's.
  fs::path input;     ///< Either may be empty.
  fs::path answer;
  bool sample = false;  ///< Its name, or its folder's, marks it as a sample.
  /// The NAME of its NAME.yaml, NAME.files/ or NAME.expected/. With any, it needs no input.
  fs::path setup;

  bool is_whole() const { return !(input.empty() && setup.empty()) && !answer.empty(); }
};

struct PairedFiles {
  std::vector<TestPair> tests;  ///< By group and name, with 2 before 10.
  std::vector<fs::path> others;
};

/// Tells from their names which files are inputs and answers, and which belong together: 1.in and
/// 1.out, input1.txt and output1.txt, input/1.txt and output/1.txt, 01 and 01.a. Throws InputError
/// if two files would be the same part of one test.
PairedFiles pair_tests(const std::vector<fs::path>& files);

/// Throws InputError that names each file without its partner.
void require_partners(const std::vector<TestPair>& tests, bool needs_answers);

/// `name` with whatever is_plain_name() refuses replaced or cut off.
std::string plain_name(std::string_view name);

}  // namespace grader
