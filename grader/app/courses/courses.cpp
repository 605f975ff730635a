#include "app/courses/courses.hpp"

#include "app/audit.hpp"
#include "app/permissions.hpp"
#include "app/previews.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "store/assignments.hpp"

namespace grader::app {
namespace {

void set_title(Course& course, const std::string& title) {
  course.title = harmless_line(typed_text(title, "a title", 200));
  if (course.title.empty()) course.title = course.name;
}

std::string typed_zone(const Caller& caller, const std::string& text) {
  const std::string zone(trimmed(text));
  require_zone(zone);
  return zone_name(zone.empty() ? caller.config().time_zone : zone);
}

Course new_course(const Caller& caller, const std::string& name, const std::string& title,
                  const std::string& zone) {
  Course course{.name = typed_name(name, "a course's name"),
                .calendar = {typed_zone(caller, zone)}};
  set_title(course, title);
  return save_course(caller.database(), course);
}

/// Puts the times of the assignment and of its sections through `move`.
void move_window(Assignment& assignment, const auto& move) {
  const auto move_ends = [&](Window& window) {
    for (auto* end : {&window.opens, &window.due, &window.closes}) {
      if (*end) *end = move(**end);
    }
  };
  move_ends(assignment.event.window);
  for (auto& [section, times] : assignment.event.section_times) move_ends(times);
}

/// Throws if a teacher would change their own role. That also keeps a course from losing its last
/// teacher by a slip.
void require_another(const Caller& caller, PersonId person) {
  if (!is_admin(caller.actor) && require_user(caller.actor).id == person) {
    throw InputError("only another teacher can change your place in this course");
  }
}

}  // namespace

Course add_course(const Caller& caller, const std::string& name, const std::string& title,
                  std::optional<PersonId> teacher, const std::string& zone) {
  require_admin(caller.actor);
  Course course;
  atomically(caller, [&] {
    course = new_course(caller, name, title, zone);
    audit(caller, "course.add", "added the course " + course.name);
    if (teacher) set_member(caller, course.id, *teacher, CourseRole::teacher);
  });
  return course;
}

Course change_course(const Caller& caller, CourseId id, const CourseChange& change) {
  Course course = course_for(caller, id, &EventCapabilities::change);
  Database& database = caller.database();
  previewed(caller, {.events = assignments_in(caller, course), .keeps_submissions = true}, [&] {
    course = course_for(caller, id, &EventCapabilities::change);
    const std::string before = course.calendar.zone;
    if (change.title) set_title(course, *change.title);
    if (change.zone) course.calendar.zone = typed_zone(caller, *change.zone);
    course.rules.late_days = change.late_days.value_or(course.rules.late_days);
    save_course(database, course);
    const auto move = [&](Timestamp time) { return rezoned(time, before, course.calendar.zone); };
    if (change.moves_times) {
      for (Assignment& assignment : list_assignments(database, course)) {
        move_window(assignment, move);
        save_assignment(database, assignment);
        for (const auto& [student, due] : assignment.event.extensions)
          save_extension(database, assignment.id, student, move(due));
        for (const auto& [student, closes] : assignment.event.kept_closing_times)
          keep_closing_time(database, assignment.id, student, move(closes));
      }
    }
    audit(caller, "course.set",
          fmt::format("set {}: title \"{}\", time zone {}{}{}", course.name, course.title,
                      course.calendar.zone, change.moves_times ? ", with its times moved" : "",
                      change.late_days ? ", " + counted(*change.late_days, "late day") : ""));
  });
  return course;
}

Course set_archived(const Caller& caller, CourseId id, bool archived) {
  Course course;
  atomically(caller, [&] {
    course = course_for(caller, id, &EventCapabilities::manage);
    course.archived = archived;
    save_course(caller.database(), course);
    audit(caller, "course.archive", (archived ? "archived " : "reopened ") + course.name);
  });
  return course;
}

Course copy_course(const Caller& caller, CourseId from, const std::string& name,
                   const std::string& title, Duration shift) {
  const Course old = course_for(caller, from, &EventCapabilities::manage);
  Database& database = caller.database();
  Course course;
  atomically(caller, [&] {
    course = new_course(caller, name, title, old.calendar.zone);
    course.rules = old.rules;
    save_course(database, course);
    for (const Member& member : list_members(database, old.id)) {
      if (member.role == CourseRole::student) continue;
      save_member(database, course.id, member.id, member.role);
      save_sections(database, course.id, member.id, member.sections);
    }
    copy_known_details(database, old.id, course.id);
    copy_grants(database, old.id, course.id);
    for (Assignment& assignment : list_assignments(database, old)) {
      assignment.id = {};
      assignment.course = course;
      assignment.released = false;
      move_window(assignment,
                  [&](Timestamp time) { return shifted(time, shift, old.calendar.zone); });
      save_assignment(database, assignment);
    }
    audit(caller, "course.copy", fmt::format("copied {} to {}", old.name, course.name));
  });
  return course;
}

Member set_member(const Caller& caller, CourseId id, PersonId person, CourseRole role) {
  const Course course = course_for(caller, id, &EventCapabilities::change);
  require_another(caller, person);
  Database& database = caller.database();
  atomically(caller, [&] {
    const User account = load_user(database, person);
    const bool is_new = !load_member(database, id, person);
    save_member(database, id, person, role);
    if (is_new && !is_admin(caller.actor)) limit_details(database, id, person, "", "");
    audit(caller, "course.member",
          fmt::format("gave {} the role of {} in {}", account.name, name_of(role), course.name));
  });
  return member_of(caller, id, person);
}

Member remove_member(const Caller& caller, CourseId id, PersonId person) {
  const Course course = course_for(caller, id, &EventCapabilities::change);
  require_another(caller, person);
  Member member;
  atomically(caller, [&] {
    member = member_of(caller, id, person);
    delete_member(caller.database(), id, person);
    audit(caller, "course.member", fmt::format("removed {} from {}", member.user, course.name));
  });
  return member;
}

Member introduce_member(const Caller& caller, CourseId id, PersonId person) {
  const Course course = find_course(caller, id).course;
  if (person != person_of(caller.actor)) require_admin(caller.actor);
  share_details(caller.database(), id, person);
  if (auto member = load_member(caller.database(), id, person)) return std::move(*member);
  throw NotFound("{} has no such member", course.name);
}

bool withholds_details(const Caller& caller, CourseId course) {
  return load_member(caller.database(), course, person_of(caller.actor))
      .value_or(Member{})
      .details_withheld;
}

}  // namespace grader::app
