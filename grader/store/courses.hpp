#pragma once

#include <optional>
#include <string>
#include <vector>

#include "contest/course.hpp"
#include "store/database.hpp"

namespace grader {

/// Finds a course by its name, in any case.
std::optional<Course> load_course(Database& database, const std::string& name);

/// Returns all courses by name, with the archived ones last.
std::vector<Course> list_courses(Database& database);

/// Adds it if its id is 0, and returns it with its id. Throws InputError if the name is taken.
Course save_course(Database& database, Course course);

/// Gives `zone` to the courses of a format that had none. A migration does not know the config.
void adopt_time_zone(Database& database, const std::string& zone);

struct Membership {
  Course course;
  CourseRole role = CourseRole::student;
};

/// In the order of list_courses().
std::vector<Membership> memberships_of(Database& database, PersonId person);

/// Ordered by name.
std::vector<Member> list_members(Database& database, CourseId course);
std::optional<Member> load_member(Database& database, CourseId course, PersonId person);

/// Returns each person's sections. Someone who is removed from the course keeps theirs, so that
/// their times apply again if they come back.
Sections load_sections(Database& database, CourseId course, std::optional<PersonId> only = {});
void save_sections(Database& database, CourseId course, PersonId person,
                   const std::vector<std::string>& sections);

/// Adds the member or changes their role. With no `external_id`, they keep the one that the course
/// knew.
void save_member(Database& database, CourseId course, PersonId person, CourseRole role,
                 const std::optional<std::string>& external_id = {});

/// Removes the member. Their work stays, and counts again if they come back.
void delete_member(Database& database, CourseId course, PersonId person);

bool is_former_member(Database& database, CourseId course, PersonId person);

/// Makes the course know a member by this name and address, and not by their account's. It has no
/// effect on an account that the course made.
void limit_details(Database& database, CourseId course, PersonId person, const std::string& name,
                   const std::string& email);
void share_details(Database& database, CourseId course, PersonId person);

/// Copies the effect of limit_details() from one course to another, for the members of both.
void copy_known_details(Database& database, CourseId from, CourseId to);

/// The users that hold anonymous participants' work.
std::vector<Member> list_stand_ins(Database& database, EventId event);
std::vector<Member> list_stand_ins(Database& database, CourseId course);

}  // namespace grader
