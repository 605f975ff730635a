#include "app/courses/courses.hpp"

#include <optional>
#include <string>
#include <variant>

#include "actions/arguments.hpp"
#include "actions/subjects.hpp"
#include "app/people/accounts.hpp"
#include "app/permissions.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "report/coursework.hpp"

namespace grader::actions {
namespace {

Result course_result(const Course& course, const std::string& news) {
  return {course_json(course), course.name + " " + news, course_url(course)};
}

Result set_course(const Caller& caller, const Course& old, const std::optional<std::string>& title,
                  const std::optional<std::string>& zone, bool moves_times,
                  const std::optional<std::string>& late_days) {
  if (moves_times && !zone) throw InputError("to move the times, name the new time zone");
  app::CourseChange change{title, zone, moves_times};
  if (late_days)
    change.late_days =
        app::is_none(*late_days) ? 0 : app::typed_count(*late_days, "the late days", 0, 100);
  const Course course = app::change_course(caller, old.id, change);
  if (course.calendar.zone == old.calendar.zone) return course_result(course, "is saved.");
  return course_result(course, fmt::format("now has its times in {}. Each due time keeps its {}.",
                                           course.calendar.zone,
                                           moves_times ? "time of day" : "moment, so check them"));
}

Field::Choices role_choices(const Config& /*config*/) {
  return {{"student", ""}, {"assistant", ""}, {"teacher", ""}, {"none", ""}};
}

Result take_out_member(const Caller& caller, const Course& course, const Member& leaving) {
  return {member_json(app::remove_member(caller, course.id, leaving.id)),
          fmt::format("{} has left {}. Their work stays, in case they come back.", leaving.user,
                      course.name),
          course_url(course) + "/people"};
}

}  // namespace

Values course_values(const Course& course) {
  return {{{"title", course.title},
           {"time_zone", course.calendar.zone},
           {"late_days", std::to_string(course.rules.late_days)}}};
}

Actions course_actions() {
  using May = app::EventCapabilities;
  const Field title{"title", "--title T", "As students read it"};
  const Field zone{"time_zone", "--time-zone ZONE", "That of its due times, such as Europe/Paris"};
  const auto to_change = course_argument(&May::change);
  const Field user{"user", "USER", "An existing account", {}, true};
  const auto named_member = member(user);
  const auto named_person = person(user);
  // The role "none" removes a member, who may be named in more ways than an account.
  const Argument<std::variant<PersonId, Member>> joiner{
      {user}, [=](const Caller& caller, const Values& values) -> std::variant<PersonId, Member> {
        if (values["role"] == "none") return named_member.read(caller, values);
        return named_person.read(caller, values);
      }};
  return {
      declare(
          {"addCourse", "course add", "/courses", "Make a course", "Course"},
          [](const Caller& caller, const std::string& name, const std::string& its_title,
             const std::string& teacher, const std::string& its_zone) {
            const auto first = trimmed(teacher).empty()
                                   ? std::nullopt
                                   : std::optional(app::person_named(caller, teacher));
            const Course made = app::add_course(caller, name, its_title, first, its_zone);
            Result result = course_result(
                made, "is a new course, with its times in " + made.calendar.zone + ".");
            result.hint = fmt::format("Next: grader course enroll {} LIST", trimmed(name));
            return result;
          },
          text({"course", "COURSE", "Its name, such as cs101", {}, true}), text(title),
          text({"teacher", "--teacher USER", "An existing account"}), text(zone)),
      declare({.name = "changeCourse",
               .command = "course set",
               .route = "/courses/{course}",
               .summary = "Change a course's title, time zone or late days",
               .answer = "Course",
               .previews = true,
               .present =
                   [=](const Caller& caller, const Values& values) {
                     return course_values(to_change.read(caller, values));
                   }},
              set_course, to_change, optional_text(title), optional_text(zone),
              flag({"move_times", "--move-times",
                    "Keep each time's time of day in the new zone, and not its moment"}),
              as_given({"late_days", "--late-days N", "Each student's, for the whole course",
                        Type::integer})),
      declare(
          {"setMember", "course join", "/courses/{course}/members",
           "Give an account a role in a course", "Member"},
          [](const Caller& caller, const Course& course, const std::variant<PersonId, Member>& who,
             const std::optional<std::string>& role) {
            if (const auto* leaving = std::get_if<Member>(&who))
              return take_out_member(caller, course, *leaving);
            const Member added = app::set_member(caller, course.id, std::get<PersonId>(who),
                                                 app::typed_role(role.value_or("student")));
            return Result{member_json(added),
                          fmt::format("{} has the role of {} in {}.", added.user,
                                      name_of(added.role), course.name),
                          course_url(course) + "/people"};
          },
          course_argument(&May::change), joiner,
          optional_text(
              {.key = "role",
               .usage = "--role ROLE",
               .help = "student (the default), assistant, teacher, or none to remove them",
               .choices = role_choices})),
      declare({"removeMember", "course remove", "", "Take someone out of a course"},
              take_out_member, course_argument(&May::change), named_member),
      declare(
          {"introduceMember", "course introduce", "/courses/{course}/introduce",
           "Let a course's staff see a member's full name and e-mail address", "Member"},
          [](const Caller& caller, const Course& course, const std::string& name) {
            const PersonId who = name.empty() ? app::require_user(caller.actor).id
                                              : app::member_named(caller, course.id, name).id;
            const Member shown = app::introduce_member(caller, course.id, who);
            return Result{member_json(shown),
                          fmt::format("The staff of {} now know {} as {}.", course.name, shown.user,
                                      shown.name()),
                          course_url(course)};
          },
          course_argument(&May::read),
          text({"user", "USER", "The member, whom only an admin may name"})),
      declare(
          {"archiveCourse", "course archive", "/courses/{course}/archive",
           "Keep a course as it is, to be read but not changed", "Course"},
          [](const Caller& caller, const Course& course, bool archived) {
            return course_result(
                app::set_archived(caller, course.id, archived),
                archived ? "is archived. Its grades stay as they are." : "is open again.");
          },
          course_argument(&May::manage),
          flag({"archived", "--undo", "Open it again", Type::negated_flag})),
      declare(
          {"copyCourse", "course copy", "/courses/{course}/copy",
           "Make a new term with the same staff, rules and assignments", "Course"},
          [](const Caller& caller, const Course& course, const std::string& name,
             const std::string& its_title, Duration shift) {
            return course_result(
                app::copy_course(caller, course.id, name, its_title, shift),
                "has the staff and assignments of " + course.name + ", and no students yet.");
          },
          course_argument(&May::manage), text({"course", "NEW", "The new course's name", {}, true}),
          text(title),
          span({"shift", "--shift SPAN", "How much later its times are, such as 26w"},
               "the shift")),
  };
}

}  // namespace grader::actions
