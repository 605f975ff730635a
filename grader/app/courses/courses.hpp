#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "app/capabilities.hpp"
#include "contest/course.hpp"

namespace grader::app {

// A course that the caller is no member of is NotFound, just as if it did not exist. An admin is a
// teacher of every course.

std::vector<Membership> visible_courses(const Caller& caller);

Membership find_course(const Caller& caller, const std::string& name);
Membership find_course(const Caller& caller, CourseId id);

/// Throws unless the caller has the right in it.
Course course_for(const Caller& caller, CourseId id, EventRight right);

/// Lists the course's assignments, as the stakes of a change to the whole course.
std::vector<EventRef> assignments_in(const Caller& caller, const Course& course);

/// Gives the config's time zone to courses that were stored before courses had one. Call it on
/// opening a database.
void give_courses_a_zone(Backend& backend);

/// The zone in which times are typed for the event: its course's, or else the config's.
std::string zone_of(const Caller& caller, const std::optional<EventRef>& event);

/// For admins. With no `zone`, it gets the config's.
Course add_course(const Caller& caller, const std::string& name, const std::string& title,
                  std::optional<PersonId> teacher = {}, const std::string& zone = "");

struct CourseChange {
  std::optional<std::string> title;
  std::optional<std::string> zone;
  /// With a new zone, opening times, due times and extensions keep their time of day. Otherwise
  /// they keep their moment.
  bool moves_times = false;
  std::optional<int> late_days;
};

/// A new zone also decides how many days late earlier work was.
Course change_course(const Caller& caller, CourseId id, const CourseChange& change);

Course set_archived(const Caller& caller, CourseId id, bool archived);

/// Makes a course with the rules, staff and assignments of another, and their times `shift` later.
Course copy_course(const Caller& caller, CourseId from, const std::string& name,
                   const std::string& title, Duration shift);

/// This, member_of() and member_named() are for the course's staff. The list is ordered by name.
std::vector<Member> members_of(const Caller& caller, CourseId course);

/// Throws NotFound if they are no member. The message says so if they have been removed.
Member member_of(const Caller& caller, CourseId id, PersonId person);

/// `name` is a user name, or else an e-mail address or a full name that just one member has. The
/// user name of someone outside the course never stands for a namesake in it.
Member member_named(const Caller& caller, CourseId id, const std::string& name);

/// Gives an account a role in the course. A teacher who adds one learns only its user name.
Member set_member(const Caller& caller, CourseId id, PersonId person, CourseRole role);

Member remove_member(const Caller& caller, CourseId id, PersonId person);

/// Lets the course's staff see a member's full name and e-mail address. For that member, and
/// admins.
Member introduce_member(const Caller& caller, CourseId id, PersonId person);

/// Whether the caller's account has a name or an address that the course does not see.
bool withholds_details(const Caller& caller, CourseId course);

}  // namespace grader::app
