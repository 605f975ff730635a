#include "contest/weights.hpp"

#include <algorithm>

namespace grader {

bool has_work_or_marks(const Standing& row) {
  const auto is_set = [](const auto& value) { return value.has_value(); };
  return std::ranges::any_of(row.cells, is_set) || std::ranges::any_of(row.marks, is_set);
}

Weights::Weights(const CourseRules& rules, std::span<const Assignment> assignments) {
  groups_.reserve(rules.categories.size());
  for (const Category& category : rules.categories) groups_.push_back({category});
  if (groups_.empty()) groups_.push_back({{.weight = 1}});
  for (std::size_t i = 0; i < assignments.size(); ++i) {
    const Category* own = rules.find_category(assignments[i].event.policy.category);
    if (own == nullptr && !rules.categories.empty()) {
      is_complete_ = false;
    } else {
      groups_[own == nullptr ? 0 : own - rules.categories.data()].assignments.push_back(i);
    }
  }
}

std::optional<double> Weights::category_percent(std::size_t category,
                                                std::span<Portion> shares) const {
  const auto& [rules, members] = groups_.at(category);
  for (const std::size_t i : members) shares[i].dropped = false;
  const auto counts = [&](std::size_t i) { return shares[i].most > 0 && !shares[i].dropped; };
  const auto part = [&](std::size_t i) { return shares[i].points / shares[i].most; };
  // One always stays, or the first weeks of a course would have no grade.
  for (auto left = std::min<std::ptrdiff_t>(rules.drop, std::ranges::count_if(members, counts) - 1);
       left > 0; --left) {
    std::size_t lowest = shares.size();
    for (const std::size_t i : members) {
      if (counts(i) && (lowest == shares.size() || part(i) <= part(lowest))) lowest = i;
    }
    shares[lowest].dropped = true;
  }
  double points = 0;
  double most = 0;
  for (const std::size_t i : members) {
    if (!counts(i)) continue;
    // With drops, each counts alike. By points, a better result in a large assignment could bring
    // it in for a small one, and lower the grade.
    points += rules.drop > 0 ? part(i) : shares[i].points;
    most += rules.drop > 0 ? 1 : shares[i].most;
  }
  if (most == 0) return std::nullopt;
  return 100 * points / most;
}

std::optional<double> Weights::course_percent(std::span<Portion> shares,
                                              std::span<Percent> categories,
                                              std::optional<double> Percent::*part) const {
  double sum = 0;
  double weights = 0;
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const std::optional<double> percent = category_percent(i, shares);
    if (i < categories.size()) categories[i].*part = percent;
    if (!percent) continue;
    sum += groups_[i].category.weight * *percent;
    weights += groups_[i].category.weight;
  }
  if (weights == 0) return std::nullopt;
  return sum / weights;
}

}  // namespace grader
