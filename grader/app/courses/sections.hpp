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

/// Stores someone's sections, whoever asks. Where their work would become late by that, or the due
/// time would already have passed, they keep the old one as an extension.
void move_to_sections(const Caller& caller, const Course& course, PersonId person,
                      const std::vector<std::string>& sections);

/// Replaces a student's or an assistant's sections.
Member set_sections(const Caller& caller, CourseId id, PersonId person,
                    const std::vector<std::string>& sections);

}  // namespace grader::app
