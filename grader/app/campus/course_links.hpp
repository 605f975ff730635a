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

/// For its teachers. Ends the link to that context, or with none all. Members and their work stay.
void unlink_course(const Caller& caller, CourseId id, const std::string& context);

// Each `launch` below has been verified.

/// Nothing if its course is not linked.
std::optional<Course> launched_course(const Caller& caller, const Launch& launch);

/// Its maker's account, with no admin's rights, which is made if need be. Nothing if they must
/// first say whether an existing one is theirs.
std::optional<User> launching_user(const Caller& caller, const Launch& launch);

/// For a teacher's first launch: links the course that they teach here, or else a new one.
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

/// `people` is the whole roster, which was asked for at `caller.arrived_at`.
void take_roster(const Caller& caller, const CourseLink& link, std::vector<PlatformPerson> people);

/// For its teachers. Says that the roster's `subject`, who is in doubt, is that member.
void match_person(const Caller& caller, CourseId id, const std::string& subject, PersonId member);

}  // namespace grader::app
