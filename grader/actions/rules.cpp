// A course's categories and sections, and the own times of a student or a section.

#include <algorithm>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "actions/arguments.hpp"
#include "actions/clashes.hpp"
#include "actions/subjects.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/rules/categories.hpp"
#include "app/courses/rules/cost.hpp"
#include "app/courses/rules/section_times.hpp"
#include "app/courses/sections.hpp"
#include "app/permissions.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "model/json.hpp"
#include "report/coursework.hpp"
#include "report/json_values.hpp"

namespace grader::actions {
namespace {

using GivenText = const std::optional<std::string>&;

/// A student, or a section's name.
using Extended = std::variant<Member, std::string>;

std::optional<Timestamp> extension_of(const Assignment& assignment, PersonId student) {
  const auto own = assignment.event.extensions.find(student);
  if (own == assignment.event.extensions.end()) return std::nullopt;
  return own->second;
}

Argument<Extended> student_or_section() {
  const auto student = member({"user", "USER", "A student of the course"});
  Field user = student.fields.at(0);
  user.required = false;
  return {{user, {"section", "--section S", "A whole section, in place of one student"}},
          [student](const Caller& caller, const Values& values) -> Extended {
            const bool names_student = !values["user"].empty() || id_in(values, "user");
            if (names_student == !values["section"].empty())
              throw InputError("name either a student or a section");
            if (names_student) return student.read(caller, values);
            return app::section_in(caller, app::find_assignment(caller, values["{assignment}"]),
                                   values["section"]);
          }};
}

std::string due_news(const Assignment& assignment, const std::string& whom,
                     std::optional<Timestamp> due) {
  return fmt::format("For {}, {} is due {}.", whom, assignment.path(),
                     due ? format_local(*due, assignment.course.calendar.zone) : "as for everyone");
}

Result extend_student(const Caller& caller, const Assignment& assignment, const Member& who,
                      const std::string& typed) {
  const auto due = app::typed_due(caller, typed, "the due time", extension_of(assignment, who.id),
                                  assignment.course.calendar.zone);
  app::extend(caller, assignment.id, who.id, due);
  return {{{"assignment", assignment.path()}, {"user", who.user}, {"due", nullable_due(due)}},
          due_news(assignment, with_id(who), due),
          student_url(assignment, who.id)};
}

Result extend_times(const Caller& caller, const Assignment& assignment, const Extended& whom,
                    GivenText due, GivenText opens, GivenText closes) {
  if (const auto* student = std::get_if<Member>(&whom)) {
    if (opens || closes) throw InputError("only a section has its own opening and closing time");
    if (!due) throw InputError("give the due time, or none to take the extension back");
    return extend_student(caller, assignment, *student, *due);
  }
  if (!due && !opens && !closes) throw InputError("give the section's due time, or none");
  const auto& section = std::get<std::string>(whom);
  const std::string& zone = assignment.course.calendar.zone;
  const Window times = app::set_section_times(caller, assignment.id, section, [&](Window& own) {
    if (due) own.due = app::typed_due(caller, *due, "the due time", own.due, zone);
    if (closes) own.closes = app::typed_due(caller, *closes, "the closing time", own.closes, zone);
    if (opens) own.opens.reset();
    if (opens && !app::is_none(*opens))
      own.opens = app::typed_time(caller, *opens, "the opening time", zone);
  });
  return {{{"assignment", assignment.path()},
           {"user", nullptr},
           {"section", section},
           {"opens", nullable_time(times.opens)},
           {"due", nullable_due(times.due)},
           {"closes", nullable_due(times.closes)}},
          due_news(assignment, "section " + section, times.due),
          assignment_url(assignment)};
}

Result change_category(const Caller& caller, const Course& old, const std::string& name,
                       GivenText typed_weight, GivenText typed_drop, bool remove) {
  std::optional<double> weight;
  std::optional<int> drop;
  if (typed_weight && !remove) {
    const std::size_t sign = typed_weight->ends_with('%') ? 1 : 0;
    weight = app::typed_number(typed_weight->substr(0, typed_weight->size() - sign), "the weight",
                               0, 1e6);
  }
  if (typed_drop && !remove)
    drop =
        app::is_none(*typed_drop) ? 0 : app::typed_count(*typed_drop, "the number to drop", 0, 100);
  const Course course = remove ? app::remove_category(caller, old.id, name)
                               : app::set_category(caller, old.id, name, weight, drop);
  std::vector<std::string> parts;
  parts.reserve(course.rules.categories.size());
  for (const Category& one : course.rules.categories) {
    parts.push_back(fmt::format("{} {}{}", one.name, one.weight,
                                one.drop > 0 ? fmt::format(" (dropping {})", one.drop) : ""));
  }
  return {course_json(course),
          parts.empty() ? course.name + " has no categories, so every point counts alike."
                        : fmt::format("The weights in {} are: {}.", course.name, join(parts, ", ")),
          course_url(course) + "#categories"};
}

}  // namespace

Values category_values(const Course& course, const std::string& name) {
  const Category* category = course.rules.find_category(trimmed(name));
  if (category == nullptr) return {{{"weight", ""}, {"drop", ""}}};
  return {
      {{"weight", fmt::format("{}", category->weight)}, {"drop", std::to_string(category->drop)}}};
}

Values extension_values(const Assignment& assignment, PersonId student) {
  const std::string& zone = assignment.course.calendar.zone;
  return {{{"due", time_value(extension_of(assignment, student), zone)}, {zone_key, zone}}};
}

Values section_values(const Assignment& assignment, const std::string& section) {
  const std::string& zone = assignment.course.calendar.zone;
  const auto own = assignment.event.section_times.find(section);
  const Window times = own == assignment.event.section_times.end() ? Window{} : own->second;
  return {{{"opens", time_value(times.opens, zone)},
           {"due", time_value(times.due, zone)},
           {"closes", time_value(times.closes, zone)},
           {zone_key, zone}}};
}

Json cost_json(const Caller& caller, const std::string& path, const std::string& user,
               const std::string& problem) {
  const Assignment assignment = app::find_assignment(caller, path);
  const PersonId student = user.empty() ? app::require_user(caller.actor).id
                                        : app::member_named(caller, assignment.course.id, user).id;
  const app::Cost cost = app::cost_of_handing_in(caller, assignment, problem, student);
  return {{"points", json_points(cost.points, cost.max_points)},
          {"max_points", json_number(cost.max_points)},
          {"late_days", cost.late_days},
          {"message", nullable_text(cost.message)}};
}

Actions rule_actions() {
  const auto course = course_argument(&app::EventCapabilities::change);
  const auto assignment = assignment_argument(&app::EventCapabilities::change);
  const auto whom = student_or_section();
  return {
      declare(
          {.name = "extendAssignment",
           .command = "assignment extend",
           .route = "/courses/{course}/assignments/{assignment}/extend",
           .summary = "Give a student their own due time, or a section its own times",
           .answer = "Extension",
           .previews = true,
           .present =
               [=](const Caller& caller, const Values& values) {
                 const Assignment own = assignment.read(caller, values);
                 const Extended named = whom.read(caller, values);
                 const auto* student = std::get_if<Member>(&named);
                 return student != nullptr ? extension_values(own, student->id)
                                           : section_values(own, std::get<std::string>(named));
               }},
          extend_times, assignment, whom,
          as_given({"due", "--due TIME", "A time, or none", Type::time}),
          as_given({"opens", "--opens TIME", "A section's opening time, or none", Type::time}),
          as_given({"closes", "--closes TIME", "A section's closing time, or none", Type::time})),
      declare({.name = "setCategory",
               .command = "course category",
               .route = "/courses/{course}/categories",
               .summary = "Give a category of assignments its share of a course",
               .answer = "Course",
               .previews = true,
               .present =
                   [=](const Caller& caller, const Values& values) {
                     return category_values(course.read(caller, values), values["name"]);
                   }},
              change_category, course, text({"name", "NAME", "Such as homework", {}, true}),
              as_given({"weight", "--weight W", "Its share, against the sum of all", Type::number}),
              as_given({"drop", "--drop N", "Leave out the N lowest percentages", Type::integer}),
              flag({"remove", "--remove", "Remove it; its assignments then have no category"})),
      declare(
          {.name = "setSections",
           .command = "course section",
           .route = "/courses/{course}/sections",
           .summary = "Say which sections a student or an assistant is in",
           .answer = "Member",
           .previews = true},
          [](const Caller& caller, const Course& own, const Member& who,
             const std::vector<std::string>& sections) {
            const Member saved = app::set_sections(caller, own.id, who.id, sections);
            std::vector<std::string> left = who.sections;
            std::erase_if(left, [&](const std::string& section) {
              return std::ranges::count(saved.sections, section) > 0;
            });
            return Result{
                member_json(saved),
                fmt::format(
                    "{} is in {}.{}", with_id(saved),
                    saved.sections.empty() ? "no section" : join(saved.sections, ", "),
                    left.empty() ? "" : fmt::format(" They have left {}.", join(left, ", "))),
                course_url(own) + "/people"};
          },
          course, member({"user", "USER", "A member of the course"}),
          lines({"sections", "SECTION", "Each of theirs, or none", {}, true})),
  };
}

}  // namespace grader::actions
