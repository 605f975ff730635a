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

  /// Of the categories in which anything counts. `shares` has one for each assignment, and gets its
  /// `dropped`. Each category's own percentage goes into `part` of its entry in `categories`, if
  /// any.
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
