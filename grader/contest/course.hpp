#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "contest/event.hpp"
#include "contest/ranking.hpp"
#include "model/feedback.hpp"
#include "model/ids.hpp"

namespace grader {

/// Each may do all that those before it may. The numbers are stored.
enum class CourseRole { student = 0, assistant = 1, teacher = 2 };

std::string_view name_of(CourseRole role);

/// Assignments that make up one share of a course.
struct Category {
  std::string name;
  double weight = 0;  ///< Its share is this over the sum of all weights.
  int drop = 0;       ///< So many assignments with the lowest percentages are left out.
};
GRADER_FIELDS(Category, name, weight, drop);

/// They are stored packed, so add a field at the end.
struct CourseRules {
  int late_days = 0;  ///< For each student, over the whole course.
  std::vector<Category> categories;

  /// Ignores upper and lower case. Null if there is none.
  const Category* find_category(std::string_view name) const;
};
GRADER_FIELDS(CourseRules, late_days, categories);

struct Course {
  CourseId id{};
  std::string name;
  std::string title;
  bool archived = false;  ///< It can be read, but not changed.
  Calendar calendar;
  CourseRules rules;
};

struct Member {
  PersonId id{};
  std::string user;
  /// Empty if the course does not know it, as are `email` and `external_id`.
  std::string full_name;
  std::string email;
  std::string external_id;  ///< In this course's learning platform.
  CourseRole role = CourseRole::student;
  bool disabled = false;
  bool details_withheld = false;  ///< The account has a name or address that staff do not see.
  std::vector<std::string> sections;

  const std::string& name() const { return full_name.empty() ? user : full_name; }
};

struct Assignment {
  EventId id{};
  Course course;
  std::string name;
  std::string title;
  Event event;
  bool released = false;  ///< Whether students see comments and points by hand.

  /// "COURSE/NAME"
  std::string path() const { return course.name + "/" + name; }
  EventRef ref() const { return {id, course.id, path()}; }
  double max_points() const;
  /// The most late days that anyone can spend on it. A timed exam takes none.
  int late_days() const { return event.policy.duration ? 0 : course.rules.late_days; }
  /// Whether work at `time` could earn points, if the person spent all their late days on it.
  bool may_earn(PersonId person, Timestamp time) const;
};

/// Throws InputError if its settings contradict each other.
void check_assignment(const Assignment& assignment);

/// Percentages from 0 to 100. Each is missing if nothing counts towards it.
struct Percent {
  std::optional<double> so_far;  ///< Of the work that is due, and the rubric items that are marked.
  std::optional<double> in_all;  ///< As if the course ended now.
};

struct GradeLine {
  Member student;
  double total = 0;
  std::vector<Standing> assignments;
  double max_total = 0;
  Percent percent;                  ///< Missing while an assignment lacks a category that it needs.
  std::vector<Percent> categories;  ///< One for each of the course's.
  int late_days_left = 0;
  /// Some late days are unspent, since spending them in order would have lowered the grade.
  bool late_days_held = false;
};

struct Gradebook {
  Course course;
  std::vector<Assignment> assignments;
  std::vector<GradeLine> lines;  ///< One for each student.
  bool is_whole = true;          ///< If false, it is about one assignment, and has no percentages.

  /// Leaves out the other assignments, also from the totals. Percentages and late days stay.
  void keep(const std::function<bool(const Assignment&)>& wanted);
};

/// Applies all of a course's rules to its submissions. `attempts` has a list for each assignment,
/// in any order. Late days and percentages are right only if every assignment of the course is
/// given. `now` decides only what counts so far.
Gradebook make_gradebook(Course course, std::vector<Assignment> assignments,
                         std::vector<Member> students,
                         const std::vector<std::vector<Attempt>>& attempts,
                         Timestamp now = Timestamp::max());

/// Whether the work now earns more than the points by hand, and more than when they were given.
bool outdoes_points_by_hand(const Event& event, const Standing& row, std::size_t column);

}  // namespace grader
