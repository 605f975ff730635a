#include "model/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <map>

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
  std::map<std::string_view, double> weights;
  for (const Test& test : group.tests) weights[test.name] = test.points;
  const auto has_weight = [](const Test& test) { return test.points > 0; };
  if (std::ranges::none_of(group.tests, has_weight)) weights.clear();

  double earned = 0;
  double total = 0;
  double least = 1;
  bool all_passed = true;
  for (const TestResult& test : tests) {
    if (test.group != group.name) continue;
    const double weight = weights.contains(test.name) ? weights[test.name] : 1;
    earned += weight * test.credit;
    total += weight;
    least = std::min(least, test.credit);
    all_passed = all_passed && test.verdict == Verdict::accepted;
  }
  if (total == 0 || (group.scoring == Scoring::all && !all_passed)) return 0;
  return group.scoring == Scoring::min ? least : earned / total;
}

}  // namespace

bool is_skipped(const Problem& problem, const std::string& group,
                const std::set<std::string>& failed_groups) {
  const auto found = std::ranges::find(problem.groups, group, &Group::name);
  if (found == problem.groups.end()) return false;
  // A testlib checker's partial points count as a failure, but keep the minimum above 0.
  const bool failures_may_earn =
      problem.checker.gives_scores && problem.checker.protocol == CheckerSpec::Protocol::testlib;
  const bool lost = failed_groups.contains(group) && found->scoring != Scoring::sum &&
                    (found->scoring == Scoring::all || !failures_may_earn);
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
