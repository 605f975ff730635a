#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "model/problem.hpp"
#include "model/report.hpp"

namespace grader {

/// The most that a solution gets which fails a test that earns nothing, such as a sample.
inline constexpr double most_with_unscored_failure = 99;

/// Whether the problem has tests that earn nothing.
bool has_unscored_tests(const Problem& problem);

/// Whether a test of `subtask` is not worth running, given the subtasks in which an earlier test
/// failed or was skipped.
bool is_skipped(const Problem& problem, const std::string& subtask,
                const std::set<std::string>& failed_subtasks);

/// Whether the result leaves its subtask nothing to earn although a failure alone would not, as a
/// CMS checker's 0 does.
bool ends_subtask(const Problem& problem, const TestResult& result);

/// What the problem's score tree makes of the tests. `custom` is called if it has a grader.
NodeResult tree_result(const Problem& problem, const std::vector<TestResult>& tests,
                       const CustomGrader& custom);

/// The subtasks' sum. It is 100 if every one of them is full, and only then.
double total_score(const std::vector<SubtaskScore>& subtasks);

/// Sets the verdict, the score and the subtasks' scores from `grading.tests`. A subtask that stores
/// no tests takes their points from `listed`.
void score_grading(const Problem& problem, Grading& grading, const CustomGrader& custom = {},
                   std::span<const Test> listed = {});

}  // namespace grader
