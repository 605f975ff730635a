#pragma once

// Which grades a course's platforms should have, and which of them have arrived.

#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "store/full/grade_outbox.hpp"

namespace grader::app {

/// Puts each grade that differs from the outbox's into it. For the operator. Returns false if
/// a contest or an exam still withholds some.
bool queue_changed_grades(const Caller& caller, const Course& course);

/// For the course's teachers. Has the roster read and the waiting grades sent at once. With `all`,
/// grades that have arrived are sent again too.
void sync_course(const Caller& caller, CourseId id, bool all);

struct DeliveredGrade {
  Member student;
  std::optional<double> points;  ///< None while an earlier grade waits to be erased.
  double max_points = 0;
  std::optional<Timestamp> arrived_at;  ///< When this very value reached the platform.
  std::string reason;                   ///< Why it has not arrived. Empty if it is on its way.
};

struct AssignmentDelivery {
  Assignment assignment;
  bool has_column = false;
  std::string withheld;                ///< Why no new grade is sent now. Empty if they are.
  std::vector<DeliveredGrade> grades;  ///< Empty if it has no column.
};

struct LinkState {
  CourseLink link;
  std::string platform;
  std::string outage;
  bool paused = false;
};

struct Doubt {
  UnmatchedPerson person;
  std::optional<Member> alike;  ///< None if that account is outside the course.
};

struct Delivery {
  std::vector<LinkState> links;
  std::vector<AssignmentDelivery> assignments;
  std::vector<Doubt> doubts;
};

/// For the course's staff.
Delivery delivery_of(const Caller& caller, CourseId id);

/// For the course's members.
bool is_linked(const Caller& caller, CourseId id);

}  // namespace grader::app
