#pragma once

#include <optional>
#include <string>
#include <vector>

#include "contest/course.hpp"
#include "store/database.hpp"

namespace grader {

/// Names that differ only in case are one.
std::optional<Course> load_course(Database& database, const std::string& name);

/// Those that are archived come last.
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

/// Someone who is removed keeps theirs, so that their times hold again if they come back.
Sections load_sections(Database& database, CourseId course, std::optional<PersonId> only = {});
void save_sections(Database& database, CourseId course, PersonId person,
                   const std::vector<std::string>& sections);

/// With no `external_id`, one that is known stays.
void save_member(Database& database, CourseId course, PersonId person, CourseRole role,
                 const std::optional<std::string>& external_id = {});

/// Their work stays, and counts again if they come back.
void delete_member(Database& database, CourseId course, PersonId person);

bool is_former_member(Database& database, CourseId course, PersonId person);

/// The course then knows a member by this name and address, and not by their account's. It has no
/// effect on an account that the course made.
void limit_details(Database& database, CourseId course, PersonId person, const std::string& name,
                   const std::string& email);
void share_details(Database& database, CourseId course, PersonId person);

/// `to` then knows no more than `from` of the members that they have in common.
void copy_known_details(Database& database, CourseId from, CourseId to);

/// The users that hold anonymous participants' work.
std::vector<Member> list_stand_ins(Database& database, EventId event);
std::vector<Member> list_stand_ins(Database& database, CourseId course);

}  // namespace grader
