#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "app/previews.hpp"
#include "contest/course.hpp"

namespace grader::app {

/// Where everyone stands in the places that a change may touch, at one instant. It is made inside a
/// transaction, so the one slow step is left to falls_to(): grading a whole course whose late days
/// or weights tie its assignments together.
class StandingsAtStake {
 public:
  StandingsAtStake(const Caller& caller, const Stakes& stakes);

  /// Whether falls_to() has that step to do.
  bool is_slow() const { return !tied_.empty(); }

  /// Returns who stands lower in `after`. Call it once. It reads the rest of each course, which the
  /// change must not have touched.
  std::vector<Fall> falls_to(StandingsAtStake& after, Database& database);

 private:
  /// A course that must be graded as a whole, with those of its assignments that are at stake.
  struct TiedCourse {
    Course course;
    std::vector<Member> students;
    std::vector<Assignment> assignments;
    std::map<EventId, std::vector<Attempt>> attempts;
  };

  void add_board(Database& database, const EventRef& contest);
  void add_practice(Database& database, EventProblem problem);
  void add_course(Database& database, const std::vector<EventId>& events, const Stakes& stakes);
  void add_people(Database& database, const Course& course, const std::vector<EventId>& events,
                  const std::set<PersonId>& people);
  void grade_tied_courses(Database& database, std::map<EventId, std::vector<Attempt>>& others);

  /// By the place, and the id of the person or the team. Each has only its `before` set.
  std::map<std::pair<std::string, std::int64_t>, Fall> ranks_;
  std::vector<Gradebook> books_;
  std::vector<TiedCourse> tied_;
};

}  // namespace grader::app
