#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/course.hpp"

namespace grader::app {

/// For staff. Returns the section's members, or everyone if `section` is empty. Throws NotFound.
std::vector<Member> members_in(const Caller& caller, CourseId course, const std::string& section);

/// Like members_in(), as a filter for a list of an event's work. Returns nothing if `section` is
/// empty.
std::optional<std::vector<PersonId>> people_in(const Caller& caller,
                                               const std::optional<EventRef>& event,
                                               const std::string& section);

/// Leaves only the lines of a section's students. An empty `section` leaves all.
void keep_section(const Caller& caller, Gradebook& book, const std::string& section);

/// The names as `known` spells them, sorted and each once. New ones are added to `known`.
std::vector<std::string> spelled_sections(const std::vector<std::string>& typed,
                                          std::vector<std::string>& known);

/// Stores someone's sections, with no check of who asks. If the move would make their work late, or
/// give them a due time that has passed, they keep the old due time as an extension.
void move_to_sections(const Caller& caller, const Course& course, PersonId person,
                      const std::vector<std::string>& sections);

/// Replaces a student's or an assistant's sections.
Member set_sections(const Caller& caller, CourseId id, PersonId person,
                    const std::vector<std::string>& sections);

}  // namespace grader::app
