#include "actions/arguments.hpp"

#include <string_view>

#include "app/contests/contests.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/people/accounts.hpp"
#include "app/problems/problems.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "model/codec.hpp"

namespace grader::actions {
namespace {

template <typename Read>
auto typed_as(Type type, Field field, const Read& read) {
  field.type = type;
  using Value = std::invoke_result_t<Read, const Caller&, const std::optional<std::string>&>;
  return Argument<Value>{
      {field}, [field, read](const Caller& caller, const Values& values) {
        return read(caller, field.required ? values.required(field.key) : values.find(field.key));
      }};
}

using Typed = const std::optional<std::string>&;

std::string audience_of(app::EventRight right) {
  if (app::capabilities(Membership{}).*right) return "For the course's members.";
  return app::capabilities(Membership{.role = CourseRole::assistant}).*right
             ? "For the course's teachers and assistants."
             : "For the course's teachers.";
}

}  // namespace

Argument<std::string> text(Field field) {
  return typed_as(Type::text, std::move(field),
                  [](const Caller&, Typed typed) { return typed.value_or(""); });
}

Argument<std::string> time_text(Field field) {
  return typed_as(Type::time, std::move(field),
                  [](const Caller&, Typed typed) { return typed.value_or(""); });
}

Argument<std::optional<std::string>> optional_text(Field field) {
  return typed_as(Type::text, std::move(field), [](const Caller&, Typed typed) { return typed; });
}

Argument<std::optional<std::string>> as_given(Field field) {
  const Type type = field.type;
  return typed_as(type, std::move(field), [](const Caller&, Typed typed) { return typed; });
}

std::optional<bool> flag_in(const Values& values, const std::string& key) {
  const std::optional<std::string> typed = values.find(key);
  if (!typed) return std::nullopt;
  if (typed != "true" && typed != "false") throw InputError("\"{}\" must be true or false", key);
  return typed == "true";
}

Argument<bool> flag(Field field) {
  if (field.type != Type::negated_flag) field.type = Type::flag;
  return {{field}, [field](const Caller&, const Values& values) {
            return flag_in(values, field.key).value_or(field.type == Type::negated_flag);
          }};
}

Argument<std::optional<std::int64_t>> integer(Field field) {
  const std::string key = field.key;
  return typed_as(Type::integer, std::move(field), [key](const Caller&, Typed typed) {
    const std::string digits(trimmed(typed.value_or("")));
    if (digits.empty() || whole_number(digits)) return whole_number(digits);
    throw InputError("the {} must be a whole number, not \"{}\"", key, preview(digits, 40));
  });
}

Argument<std::optional<double>> points(Field field) {
  return typed_as(Type::number, std::move(field), [](const Caller&, Typed typed) {
    return !typed || app::is_none(*typed)
               ? std::nullopt
               : std::optional(app::typed_number(*typed, "the points", 0, 1e6));
  });
}

Argument<std::optional<Timestamp>> instant(Field field, const std::string& what) {
  return typed_as(Type::time, std::move(field), [what](const Caller& caller, Typed typed) {
    return !typed || app::is_none(*typed) ? std::nullopt
                                          : std::optional(app::typed_time(caller, *typed, what));
  });
}

Argument<Duration> span(Field field, const std::string& what) {
  field.required = true;
  return typed_as(Type::text, std::move(field), [what](const Caller&, Typed typed) {
    return app::typed_span(typed.value_or(""), what);
  });
}

Argument<std::vector<std::string>> lines(Field field) {
  return typed_as(Type::list, std::move(field), [](const Caller&, Typed typed) {
    const std::string all = typed.value_or("");
    std::vector<std::string> items;
    for (const std::string_view line : split(all, '\n')) {
      if (!trimmed(line).empty()) items.emplace_back(trimmed(line));
    }
    return items;
  });
}

Argument<std::int64_t> number_in_path(const std::string& usage, const std::string& help) {
  return typed_as(Type::integer, {"{id}", usage, help, {}, true}, [](const Caller&, Typed typed) {
    if (const auto id = whole_number(typed.value_or(""))) return *id;
    throw NotFound("nothing has the number \"{}\"", preview(typed.value_or(""), 100));
  });
}

Argument<Course> course_argument(app::EventRight right) {
  return {{{"{course}", "COURSE", "Its name, such as cs101", {}, true}},
          [right](const Caller& caller, const Values& values) {
            const Membership membership = app::find_course(caller, values["{course}"]);
            app::require(membership, right);
            return membership.course;
          },
          audience_of(right)};
}

Argument<Assignment> assignment_argument(app::EventRight right) {
  return {{{"{assignment}", "ASSIGNMENT", "COURSE/NAME", {}, true}},
          [right](const Caller& caller, const Values& values) {
            return app::find_assignment(caller, values["{assignment}"], right);
          },
          audience_of(right)};
}

Argument<Participation> contest_argument(bool for_jury) {
  return {{{"{contest}", "CONTEST", "Its name", {}, true}},
          [for_jury](const Caller& caller, const Values& values) {
            Participation part = app::find_contest(caller, values["{contest}"]);
            return for_jury ? app::as_jury(std::move(part)) : part;
          },
          for_jury ? "For its jury." : "For those who may see it."};
}

Argument<std::string> problem_argument() {
  return {{{"{problem}", "PROBLEM", "See `grader problems`", {}, true}},
          [](const Caller& caller, const Values& values) {
            app::require_owner(caller, values["{problem}"]);
            return values["{problem}"];
          },
          "For its owner."};
}

std::optional<PersonId> id_in(const Values& values, const std::string& key) {
  const auto id = values.find(key.ends_with('}') ? replaced(key, "}", "_id}") : key + "_id");
  return id ? std::optional(PersonId{whole_number(*id).value_or(0)}) : std::nullopt;
}

Argument<PersonId> person(Field field) {
  field.required = true;
  return {{field}, [key = field.key](const Caller& caller, const Values& values) {
            const auto id = id_in(values, key);
            return id ? *id : app::person_named(caller, values.required(key));
          }};
}

Argument<Member> member(Field field) {
  field.required = true;
  return {{field}, [key = field.key](const Caller& caller, const Values& values) {
            const auto path = values.find("{assignment}");
            const CourseId course =
                app::find_course(caller, path ? app::split_path(*path).first : values["{course}"])
                    .course.id;
            const auto id = id_in(values, key);
            return id ? app::member_of(caller, course, *id)
                      : app::member_named(caller, course, values.required(key));
          }};
}

}  // namespace grader::actions
