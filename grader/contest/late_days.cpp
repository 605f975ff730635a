#include "contest/late_days.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace grader {
namespace {

/// Tries the ways to spend the days, the plain one first, and keeps the first that is best.
class Spending {
 public:
  Spending(std::span<const LateWork> work, const Weights& weights, std::vector<Portion> shares)
      : work_(work), weights_(weights), shares_(std::move(shares)), steps_(work.size()) {}

  void spend(int days, std::size_t next = 0) {
    if (next == work_.size()) return weigh();
    const LateWork& late = work_[next];
    for (std::size_t step = late.steps.size(); step-- > 0;) {
      if (late.steps[step].late_days > days) continue;
      steps_[next] = step;
      spend(days - late.steps[step].late_days, next + 1);
      if (!late.is_extended || ways_ > most_ways) break;
    }
  }

  const std::vector<std::size_t>& best() const { return best_; }

 private:
  /// It takes a student who is late for a dozen extended assignments to reach this.
  static constexpr int most_ways = 20'000;

  double percent_with(const std::vector<std::size_t>& steps) {
    for (std::size_t i = 0; i < work_.size(); ++i)
      shares_[work_[i].assignment].points = work_[i].steps[steps[i]].total;
    return weights_.course_percent(shares_).value_or(0);
  }

  void weigh() {
    if (ways_++ == 0) best_ = steps_;
    if (std::ranges::equal(steps_, best_, std::less_equal())) return;
    if (std::is_gt(compare_points(percent_with(steps_), percent_with(best_)))) best_ = steps_;
  }

  std::span<const LateWork> work_;
  const Weights& weights_;
  std::vector<Portion> shares_;
  std::vector<std::size_t> steps_;
  std::vector<std::size_t> best_;
  int ways_ = 0;
};

}  // namespace

std::vector<std::size_t> spend_late_days(int days, std::span<const LateWork> work,
                                         const Weights& weights, std::vector<Portion> shares) {
  // With days enough for everything, there is nothing to choose.
  int wanted = 0;
  for (const LateWork& late : work) wanted += late.steps.back().late_days;
  if (wanted <= days) {
    std::vector<std::size_t> all(work.size());
    std::ranges::transform(work, all.begin(),
                           [](const LateWork& late) { return late.steps.size() - 1; });
    return all;
  }
  Spending spending(work, weights, std::move(shares));
  for (; days >= 0; --days) spending.spend(days);
  return spending.best();
}

}  // namespace grader
