#pragma once

// Links between a platform's courses and ours, and the people who come through them.

#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "app/campus/lti_messages.hpp"
#include "store/full/platforms.hpp"

namespace grader::app {

/// For admins. Several of a platform's courses may be linked to one of ours.
void link_course(const Caller& caller, const Platform& platform, const std::string& context,
                 const Course& course);

/// For the course's teachers. Ends its link to `context`, or all its links if that is empty.
/// Members and their work stay.
void unlink_course(const Caller& caller, CourseId id, const std::string& context);

// Each `launch` below has been verified.

/// Returns our course, or nothing if the launch's course is not linked.
std::optional<Course> launched_course(const Caller& caller, const Launch& launch);

/// Returns the account of the person who launched, without an admin's rights, and makes it if need
/// be. Returns nothing if they must first say whether an existing account is theirs.
std::optional<User> launching_user(const Caller& caller, const Launch& launch);

/// What a teacher chooses at their first launch: a course that they teach here, or a new one.
struct LinkChoice {
  std::optional<CourseId> existing;
  std::string name;
  std::string title;
  std::string zone;
};
void link_launched_course(const Caller& caller, const Launch& launch, const LinkChoice& choice);

/// Stores what the launch tells of the course and of the caller, who has made it. Nothing if its
/// course is not linked. Throws Forbidden if they are no member even then.
std::optional<Course> take_launch(const Caller& caller, const Launch& launch);

/// Brings the course's members in line with `people`, the whole roster, which was asked for at
/// `caller.arrived_at`.
void take_roster(const Caller& caller, const CourseLink& link, std::vector<PlatformPerson> people);

/// For the course's teachers. Settles that the roster's `subject`, who was in doubt, is `member`.
void match_person(const Caller& caller, CourseId id, const std::string& subject, PersonId member);

}  // namespace grader::app
