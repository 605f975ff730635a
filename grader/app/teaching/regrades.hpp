#pragma once

// A team shares its requests. Students make and see them only while the marks are released.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "app/teaching/among.hpp"
#include "contest/course.hpp"
#include "store/full/regrades.hpp"

namespace grader::app {

struct StudentRegrade {
  Regrade request;
  Member student;  ///< Who asked, or else their partner who is still in the course.
};

/// For staff.
bool has_regrades(const Caller& caller, CourseId course);

/// For staff. Returns the requests of the course's present students, oldest first.
std::vector<StudentRegrade> regrade_queue(const Caller& caller, CourseId course,
                                          const Among& among = {});

/// Returns the requests of a student and their team. For that student, and staff. `assignment` is
/// as the caller has found it.
std::vector<Regrade> regrades_of(const Caller& caller, const Assignment& assignment,
                                 PersonId student);

/// Staff get those of regrade_queue(). A student gets their own, in every assignment.
std::vector<Regrade> visible_regrades(const Caller& caller, CourseId course,
                                      const Among& among = {});

/// Whether the caller is a student who may ask now.
bool may_ask_regrade(const Caller& caller, const Assignment& assignment);

/// Throws NotFound unless the caller sees the comment, on work for this assignment.
Comment comment_to_reply_to(const Caller& caller, EventId id, std::int64_t comment);

/// With a `comment`, it is a reply to that.
Regrade ask_regrade(const Caller& caller, EventId id, const std::string& text,
                    std::optional<std::int64_t> comment = {});

/// For those who may answer it.
Regrade find_regrade(const Caller& caller, std::int64_t id);

/// A second answer replaces the first. It changes no points.
Regrade answer_regrade(const Caller& caller, std::int64_t id, const std::string& text);

}  // namespace grader::app
