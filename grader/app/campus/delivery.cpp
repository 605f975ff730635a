#include "app/campus/delivery.hpp"

#include <algorithm>
#include <map>

#include "app/audit.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/gradebook.hpp"
#include "app/permissions.hpp"
#include "base/text.hpp"
#include "model/points.hpp"
#include "store/assignments.hpp"
#include "store/courses.hpp"

namespace grader::app {
namespace {

/// One student's place in one column of a platform's gradebook.
struct GradeSlot {
  ColumnId column{};
  LinkMemberId member{};
  std::optional<OutgoingGrade> stored;
};

/// By assignment and student. Columns in several linked courses, or merged accounts, give several.
using GradeSlots = std::map<EventId, std::multimap<PersonId, GradeSlot>>;

GradeSlots slots_of(Database& database, CourseId course) {
  GradeSlots slots;
  for (const CourseLink& link : list_links(database, course)) {
    const std::vector<LinkMember> members = list_link_members(database, link.id);
    for (const GradeColumn& column : list_grade_columns(database, link.id)) {
      std::map<LinkMemberId, std::optional<OutgoingGrade>> stored;
      for (const OutgoingGrade& grade : list_outgoing_grades(database, column.id))
        stored[grade.member] = grade;
      auto& of_assignment = slots[column.assignment];
      for (const LinkMember& member : members) {
        if (member.role == CourseRole::student)
          of_assignment.emplace(member.person, GradeSlot{column.id, member.id, stored[member.id]});
      }
    }
  }
  return slots;
}

/// What the slot should hold. With none, the platform's grade is erased.
std::optional<double> points_to_send(const GradeSlot& slot, const ReleasedPoints& own) {
  // One student's later sitting must neither erase nor freeze what the others have been told.
  const bool was_told =
      own.withheld == Withheld::others_sittings && slot.stored && slot.stored->points;
  const std::optional<double>& points = was_told ? own.earned : own.points;
  if (!points || own.max_points <= 0) return std::nullopt;
  return rounded_points(*points, own.max_points, json_decimals);
}

/// A contest on one of its problems must not erase last month's grades.
bool leaves_grade_alone(const ReleasedPoints& own) {
  return own.withheld == Withheld::contest || own.withheld == Withheld::unopened;
}

/// Empty unless all of the assignment's points are withheld.
std::string why_withheld(const Assignment& assignment, const std::vector<ReleasedPoints>& points) {
  const auto count = [&](Withheld why) {
    return std::ranges::count(points, why, &ReleasedPoints::withheld);
  };
  if (points.empty() || count(Withheld::no) > 0) return "";
  if (const auto sitters = static_cast<std::size_t>(count(Withheld::own_sitting))) {
    return fmt::format("{} can still sit this exam{}", counted(sitters, "student"),
                       assignment.event.window.due ? "" : ", which has no due time");
  }
  return count(Withheld::contest) > 0 ? "one of its problems is in a running contest"
                                      : "it is not open";
}

bool is_in_outbox(const GradeSlot& slot, std::optional<double> points, double max_points) {
  if (!slot.stored) return !points;
  return slot.stored->points == points && (!points || slot.stored->max_points == max_points);
}

}  // namespace

bool queue_changed_grades(const Caller& caller, const Course& course) {
  require_operator(caller.actor);
  Database& database = caller.database();
  GradeSlots slots = slots_of(database, course.id);
  if (slots.empty()) return true;
  auto released = released_points(database, course, caller.arrived_at);
  std::vector<OutgoingGrade> changed;
  bool is_complete = true;
  for (const Assignment& assignment : list_assignments(database, course, PersonId{})) {
    for (const ReleasedPoints& own : released[assignment.id]) {
      if (own.earned && own.withheld != Withheld::no) is_complete = false;
      if (leaves_grade_alone(own)) continue;
      for (auto [at, end] = slots[assignment.id].equal_range(own.student); at != end; ++at) {
        const GradeSlot& slot = at->second;
        const std::optional<double> points = points_to_send(slot, own);
        if (!is_in_outbox(slot, points, own.max_points))
          changed.push_back({slot.column, slot.member, points, own.max_points});
      }
    }
  }
  if (changed.empty()) return is_complete;
  atomically(caller, [&] {
    for (const OutgoingGrade& one : changed)
      queue_grade(database, one.column, one.member, one.points, one.max_points);
  });
  return is_complete;
}

void sync_course(const Caller& caller, CourseId id, bool all) {
  const Course course = course_for(caller, id, &EventCapabilities::manage);
  atomically(caller, [&] {
    const std::vector<CourseLink> links = list_links(caller.database(), id);
    if (links.empty()) throw InputError("{} is linked to no learning platform", course.name);
    for (const CourseLink& link : links) set_read_due(caller.database(), link.id, {});
    queue_grades_again(caller.database(), id, all);
    if (all) audit(caller, "course.sync", "had all the grades of " + course.name + " sent again");
  });
}

Delivery delivery_of(const Caller& caller, CourseId id) {
  const Course course = course_for(caller, id, &EventCapabilities::see_work);
  Database& database = caller.database();
  std::map<PersonId, Member> members;
  for (const Member& member : list_members(database, id)) members[member.id] = member;
  Delivery delivery;
  for (const CourseLink& link : list_links(database, id)) {
    const Platform platform = load_platform(database, link.platform);
    delivery.links.push_back({link, platform.name, platform.outage, platform.paused});
    for (const UnmatchedPerson& person : list_unmatched(database, link.id)) {
      Doubt& doubt = delivery.doubts.emplace_back(Doubt{person});
      if (members.contains(person.alike)) doubt.alike = members[person.alike];
    }
  }
  if (delivery.links.empty()) return delivery;

  GradeSlots slots = slots_of(database, id);
  auto released = released_points(database, course, caller.arrived_at);
  for (const Assignment& assignment : list_assignments(database, course, PersonId{})) {
    AssignmentDelivery& part = delivery.assignments.emplace_back(
        AssignmentDelivery{assignment, slots.contains(assignment.id)});
    const std::vector<ReleasedPoints>& points = released[assignment.id];
    part.withheld = why_withheld(assignment, points);
    if (!part.has_column) continue;
    for (const ReleasedPoints& own : points) {
      // A stand-in for anonymous work is no member.
      if (leaves_grade_alone(own) || !members.contains(own.student)) continue;
      auto [at, end] = slots[assignment.id].equal_range(own.student);
      if (const auto unsent = points_to_send({}, own); at == end && unsent) {
        part.grades.push_back(
            {members[own.student], unsent, own.max_points, std::nullopt,
             "the platform does not list them as a student where this assignment has its column"});
      }
      for (; at != end; ++at) {
        DeliveredGrade grade{members[own.student], points_to_send(at->second, own), own.max_points};
        const std::optional<OutgoingGrade>& stored = at->second.stored;
        if (stored && is_in_outbox(at->second, grade.points, own.max_points)) {
          if (!stored->due_at) grade.arrived_at = stored->arrived_at;
          grade.reason = stored->error;
        }
        if (grade.points || (stored && !grade.arrived_at)) part.grades.push_back(std::move(grade));
      }
    }
  }
  return delivery;
}

bool is_linked(const Caller& caller, CourseId id) {
  return !list_links(caller.database(), find_course(caller, id).course.id).empty();
}

}  // namespace grader::app
