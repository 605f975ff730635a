#pragma once

// Tests that a setter has added to a problem's generated ones. They lie in the data folder, since
// the problem's own may be read-only.

#include <string>
#include <vector>

#include "judge/problem_tools.hpp"
#include "model/stress.hpp"

namespace grader {

/// This file lies beside the record of the current set.
inline constexpr const char* added_tests_file = "added.json";

/// Changes whenever the added tests do. Empty if there are none.
std::string added_tests_stamp(const Config& config, const Problem& problem);

/// Adds the test, in place of any other of its name. The next use of the problem makes its set
/// again.
void add_test(const Config& config, const Problem& problem, const AddedTest& test);
void remove_added_test(const Config& config, const Problem& problem, const std::string& name);

/// Writes the test's input. Throws ProblemError unless it fits the problem as it is now.
void write_added_input(ProblemTools& tools, const AddedTest& test, const fs::path& input);

/// Writes the added tests' inputs into the set's folder, and returns those tests. One that no
/// longer fits is left out, with a warning.
std::vector<Test> write_added_inputs(ProblemTools& tools, const TestSet& set);

/// Puts the test last in its subtask.
void insert_test(std::vector<Test>& tests, const Test& test);

}  // namespace grader
