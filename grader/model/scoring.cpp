#include "model/scoring.hpp"

#include <algorithm>
#include <cmath>

namespace grader {
namespace {

/// Keeps 3 × 33.333… from being 99.99999999.
double rounded_score(double score) {
  return std::round(score * 1e6) / 1e6;
}

bool requirements_met(const Group& group, const std::set<std::string>& failed_groups) {
  return std::ranges::none_of(
      group.requires_groups, [&](const std::string& name) { return failed_groups.contains(name); });
}

double share_earned(const Group& group, const std::vector<TestResult>& tests) {
  double total = 0;
  double least = 1;
  int count = 0;
  for (const TestResult& test : tests) {
    if (test.group != group.name) continue;
    total += test.credit;
    least = std::min(least, test.credit);
    ++count;
  }
  if (count == 0) return 0;
  if (group.scoring == Scoring::sum) return total / count;
  if (group.scoring == Scoring::min) return least;
  return least >= 1 ? 1 : 0;
}

}  // namespace

bool is_skipped(const Problem& problem, const std::string& group,
                const std::set<std::string>& failed_groups) {
  const auto found = std::ranges::find(problem.groups, group, &Group::name);
  if (found == problem.groups.end()) return false;
  const bool lost = found->scoring != Scoring::sum && failed_groups.contains(group);
  return lost || !requirements_met(*found, failed_groups);
}

void score_grading(const Problem& problem, Grading& grading) {
  grading.verdict = Verdict::accepted;
  std::set<std::string> failed_groups;
  for (const TestResult& test : grading.tests) {
    if (test.verdict == Verdict::accepted) continue;
    failed_groups.insert(test.group);
    if (grading.verdict == Verdict::accepted) grading.verdict = test.verdict;
  }
  grading.groups.clear();
  double total = 0;
  for (const Group& group : problem.groups) {
    // Going on past a failure must not earn what skipping would have denied.
    const bool counts = requirements_met(group, failed_groups);
    if (!counts) failed_groups.insert(group.name);
    const double score = counts ? group.max_score * share_earned(group, grading.tests) : 0;
    grading.groups.push_back({group.name, rounded_score(score), rounded_score(group.max_score)});
    total += score;
  }
  grading.score = rounded_score(total);
}

}  // namespace grader
