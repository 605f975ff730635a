#pragma once

#include <optional>
#include <span>
#include <vector>

#include "contest/course.hpp"

namespace grader {

/// What one assignment brings to a percentage. With no `most`, it is left out.
struct Portion {
  double points = 0;
  double most = 0;
  bool dropped = false;
};

/// False for a student who has handed in nothing that counts, and has been given nothing.
bool has_work_or_marks(const Standing& row);

/// Turns points into a course's percentage, by its categories. With none, every point counts alike.
class Weights {
 public:
  Weights(const CourseRules& rules, std::span<const Assignment> assignments);

  /// False while an assignment has no category among weighted ones.
  bool is_complete() const { return is_complete_; }

  /// Returns the weighted mean of the categories in which anything counts. `shares` has one entry
  /// for each assignment, whose `dropped` this sets. If `categories` is given, each category's own
  /// percentage is stored in the member `part` of its entry.
  std::optional<double> course_percent(std::span<Portion> shares,
                                       std::span<Percent> categories = {},
                                       std::optional<double> Percent::*part = nullptr) const;

 private:
  struct Group {
    Category category;
    std::vector<std::size_t> assignments;
  };

  std::optional<double> category_percent(std::size_t category, std::span<Portion> shares) const;

  std::vector<Group> groups_;
  bool is_complete_ = true;
};

}  // namespace grader
