#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/course.hpp"

namespace grader::app {

/// For staff. Those in the section, or with "" everyone. Throws NotFound.
std::vector<Member> members_in(const Caller& caller, CourseId course, const std::string& section);

/// The same for a list of an event's work. Nothing for "".
std::optional<std::vector<PersonId>> people_in(const Caller& caller,
                                               const std::optional<EventRef>& event,
                                               const std::string& section);

/// Leaves only the lines of a section's students, or with "" all.
void keep_section(const Caller& caller, Gradebook& book, const std::string& section);

/// The names as `known` spells them, sorted and each once. New ones are added to `known`.
std::vector<std::string> spelled_sections(const std::vector<std::string>& typed,
                                          std::vector<std::string>& known);

/// Stores someone's sections, whoever asks. They keep their old due and closing times as an
/// extension where a new one would already have passed, or would come before work of theirs.
void move_to_sections(const Caller& caller, const Course& course, PersonId person,
                      const std::vector<std::string>& sections);

/// Replaces a student's or an assistant's sections.
Member set_sections(const Caller& caller, CourseId id, PersonId person,
                    const std::vector<std::string>& sections);

}  // namespace grader::app
