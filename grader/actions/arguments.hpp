#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "actions/action.hpp"
#include "app/capabilities.hpp"
#include "contest/course.hpp"

namespace grader::actions {

// The arguments that actions share. They turn each name into an id.

/// Gives "" if the value is missing.
Argument<std::string> text(Field field);
Argument<std::optional<std::string>> optional_text(Field field);
/// A number or a time, as `field.type` says, that the action reads itself.
Argument<std::optional<std::string>> as_given(Field field);
/// As text(), for a time whose zone depends on another argument.
Argument<std::string> time_text(Field field);
/// `field.type` is Type::flag or Type::negated_flag.
Argument<bool> flag(Field field);
Argument<std::optional<std::int64_t>> integer(Field field);
/// In points() and instant(), "" and "none" give nothing.
Argument<std::optional<double>> points(Field field);
Argument<std::optional<Timestamp>> instant(Field field, const std::string& what);
Argument<Duration> span(Field field, const std::string& what);
Argument<std::vector<std::string>> lines(Field field);

std::optional<bool> flag_in(const Values& values, const std::string& key);

/// The number in the address. Throws NotFound if it is none.
Argument<std::int64_t> number_in_path(const std::string& usage, const std::string& help);

/// Each of these finds the thing that the address names, and checks the caller's right to it.
Argument<Course> course_argument(app::EventRight right);
Argument<Assignment> assignment_argument(app::EventRight right);
Argument<Participation> contest_argument(bool for_jury = true);
Argument<std::string> problem_argument();

/// A form names a person by id, under the field's key with "_id" added. Commands and scripts give a
/// name.
std::optional<PersonId> id_in(const Values& values, const std::string& key);
Argument<PersonId> person(Field field);
/// A member of the course that the address names, by itself or through an assignment.
Argument<Member> member(Field field);

}  // namespace grader::actions
