// Finding a caller's courses and their members. courses.cpp and sections.cpp change them.

#include <algorithm>

#include "app/courses/confinement.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/sections.hpp"
#include "app/permissions.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "contest/sections.hpp"
#include "store/assignments.hpp"
#include "store/courses.hpp"
#include "store/user_name.hpp"

namespace grader::app {

std::vector<Membership> visible_courses(const Caller& caller) {
  if (const auto exam = running_exam(caller)) return {{exam->assignment.course}};
  if (!is_admin(caller.actor))
    return memberships_of(caller.database(), require_user(caller.actor).id);
  std::vector<Membership> all;
  for (Course& course : list_courses(caller.database())) {
    all.push_back({std::move(course), CourseRole::teacher});
  }
  return all;
}

Membership find_course(const Caller& caller, const std::string& name) {
  std::vector<std::string> names;
  for (Membership& membership : visible_courses(caller)) {
    if (lowercase(membership.course.name) == lowercase(name)) return std::move(membership);
    names.push_back(membership.course.name);
  }
  throw NotFound("unknown course \"{}\"{}", preview(name, 100), suggestion(name, names));
}

Membership find_course(const Caller& caller, CourseId id) {
  for (Membership& membership : visible_courses(caller)) {
    if (membership.course.id == id) return std::move(membership);
  }
  throw NotFound("you are not in that course");
}

Course course_for(const Caller& caller, CourseId id, EventRight right) {
  Membership membership = find_course(caller, id);
  require(membership, right);
  return std::move(membership.course);
}

std::vector<EventRef> assignments_in(const Caller& caller, const Course& course) {
  std::vector<EventRef> events;
  for (const Assignment& assignment : list_assignments(caller.database(), course, PersonId{}))
    events.push_back(assignment.ref());
  return events;
}

void give_courses_a_zone(Backend& backend) {
  adopt_time_zone(backend.database(), backend.config().time_zone);
}

std::string zone_of(const Caller& caller, const std::optional<EventRef>& event) {
  return event && !event->is_contest() ? find_course(caller, event->course).course.calendar.zone
                                       : caller.config().time_zone;
}

std::vector<Member> members_of(const Caller& caller, CourseId course) {
  return list_members(caller.database(),
                      course_for(caller, course, &EventCapabilities::see_work).id);
}

Member member_of(const Caller& caller, CourseId id, PersonId person) {
  const Course course = course_for(caller, id, &EventCapabilities::see_work);
  if (auto member = load_member(caller.database(), id, person)) return std::move(*member);
  for (const Member& stand_in : list_stand_ins(caller.database(), id)) {
    if (stand_in.id == person) return stand_in;
  }
  if (!is_former_member(caller.database(), id, person))
    throw NotFound("{} has no such member", course.name);
  throw NotFound("{} is already removed from {}", load_user(caller.database(), person).name,
                 course.name);
}

Member member_named(const Caller& caller, CourseId id, const std::string& name) {
  const Course course = course_for(caller, id, &EventCapabilities::see_work);
  const auto account = find_user(caller.database(), name);
  if (auto exact = account ? load_member(caller.database(), id, account->id) : std::nullopt) {
    return std::move(*exact);
  }

  const std::string key = user_name_key(name);
  std::vector<Member> matches;
  std::vector<std::string> names;
  for (const Member& member : list_members(caller.database(), id)) {
    names.push_back(member.user);
    const bool same = user_name_key(member.full_name) == key || user_name_key(member.email) == key;
    if (same && !key.empty()) matches.push_back(member);
  }
  for (const Member& stand_in : list_stand_ins(caller.database(), id)) {
    if (stand_in.user == name) matches.push_back(stand_in);
  }
  if (matches.size() == 1 && !account) return matches.front();
  const std::string shown = harmless_line(preview(name, 200));
  if (matches.size() > 1) {
    throw InputError("{} members of {} are \"{}\"; give a user name, such as \"{}\" or \"{}\"",
                     matches.size(), course.name, shown, matches[0].user, matches[1].user);
  }
  const bool has_left = account && is_former_member(caller.database(), id, account->id);
  throw NotFound("\"{}\" is {} {}{}", shown, has_left ? "already removed from" : "not enrolled in",
                 course.name,
                 !matches.empty()
                     ? fmt::format("; the member of that name is the user \"{}\"", matches[0].user)
                 : has_left ? ""
                            : suggestion(shown, names));
}

std::vector<Member> members_in(const Caller& caller, CourseId course, const std::string& section) {
  std::vector<Member> members = members_of(caller, course);
  if (section.empty()) return members;
  const std::string name = section_named(section_names(members), section);
  std::erase_if(members, [&](const Member& member) { return !is_in_section(member, name); });
  return members;
}

std::optional<std::vector<PersonId>> people_in(const Caller& caller,
                                               const std::optional<EventRef>& event,
                                               const std::string& section) {
  if (section.empty()) return std::nullopt;
  if (!event || event->is_contest())
    throw InputError("only a course has sections, so name one of its assignments");
  const std::vector<Member> members = members_in(caller, event->course, section);
  std::vector<PersonId> people(members.size());
  std::ranges::transform(members, people.begin(), &Member::id);
  return people;
}

}  // namespace grader::app
