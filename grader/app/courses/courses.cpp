#include "app/courses/courses.hpp"

#include <algorithm>

#include "app/audit.hpp"
#include "app/courses/confinement.hpp"
#include "app/permissions.hpp"
#include "app/previews.hpp"
#include "app/typed.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "store/assignments.hpp"
#include "store/downloads.hpp"
#include "store/user_name.hpp"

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

/// Puts its times, and its sections', through `move`.
void move_window(Assignment& assignment, const auto& move) {
  const auto move_ends = [&](Window& window) {
    for (auto* end : {&window.opens, &window.due, &window.closes}) {
      if (*end) *end = move(**end);
    }
  };
  move_ends(assignment.event.window);
  for (auto& [section, times] : assignment.event.section_times) move_ends(times);
}

/// This also keeps a course from losing its last teacher by a slip.
void require_another(const Caller& caller, PersonId person) {
  if (!is_admin(caller.actor) && require_user(caller.actor).id == person) {
    throw InputError("only another teacher can change your place in this course");
  }
}

}  // namespace

std::vector<Membership> visible_courses(const Caller& caller) {
  if (const auto exam = running_exam(caller)) return {{exam->assignment.course}};
  if (!is_admin(caller.actor))
    return memberships_of(caller.database(), require_user(caller.actor).id);
  std::vector<Membership> all;
  for (Course& course : list_courses(caller.database())) {
    all.push_back({std::move(course), CourseRole::teacher});
  }
  return all;
}

Membership find_course(const Caller& caller, const std::string& name) {
  std::vector<std::string> names;
  for (Membership& membership : visible_courses(caller)) {
    if (lowercase(membership.course.name) == lowercase(name)) return std::move(membership);
    names.push_back(membership.course.name);
  }
  throw NotFound("unknown course \"{}\"{}", preview(name, 100), suggestion(name, names));
}

Membership find_course(const Caller& caller, CourseId id) {
  for (Membership& membership : visible_courses(caller)) {
    if (membership.course.id == id) return std::move(membership);
  }
  throw NotFound("you are not in that course");
}

Course course_for(const Caller& caller, CourseId id, EventRight right) {
  Membership membership = find_course(caller, id);
  require(membership, right);
  return std::move(membership.course);
}

std::vector<EventRef> assignments_in(const Caller& caller, const Course& course) {
  std::vector<EventRef> events;
  for (const Assignment& assignment : list_assignments(caller.database(), course, PersonId{}))
    events.push_back(assignment.ref());
  return events;
}

void give_courses_a_zone(Backend& backend) {
  adopt_time_zone(backend.database(), backend.config().time_zone);
}

std::string zone_of(const Caller& caller, const std::optional<EventRef>& event) {
  return event && !event->is_contest() ? find_course(caller, event->course).course.calendar.zone
                                       : caller.config().time_zone;
}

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

std::vector<Member> members_of(const Caller& caller, CourseId course) {
  return list_members(caller.database(),
                      course_for(caller, course, &EventCapabilities::see_work).id);
}

Member member_of(const Caller& caller, CourseId id, PersonId person) {
  const Course course = course_for(caller, id, &EventCapabilities::see_work);
  if (auto member = load_member(caller.database(), id, person)) return std::move(*member);
  for (const Member& stand_in : list_stand_ins(caller.database(), id)) {
    if (stand_in.id == person) return stand_in;
  }
  if (!is_former_member(caller.database(), id, person))
    throw NotFound("{} has no such member", course.name);
  throw NotFound("{} is already removed from {}", load_user(caller.database(), person).name,
                 course.name);
}

Member member_named(const Caller& caller, CourseId id, const std::string& name) {
  const Course course = course_for(caller, id, &EventCapabilities::see_work);
  const auto account = find_user(caller.database(), name);
  if (auto exact = account ? load_member(caller.database(), id, account->id) : std::nullopt) {
    return std::move(*exact);
  }

  const std::string key = user_name_key(name);
  std::vector<Member> matches;
  std::vector<std::string> names;
  for (const Member& member : list_members(caller.database(), id)) {
    names.push_back(member.user);
    const bool same = user_name_key(member.full_name) == key || user_name_key(member.email) == key;
    if (same && !key.empty()) matches.push_back(member);
  }
  for (const Member& stand_in : list_stand_ins(caller.database(), id)) {
    if (stand_in.user == name) matches.push_back(stand_in);
  }
  if (matches.size() == 1 && !account) return matches.front();
  const std::string shown = harmless_line(preview(name, 200));
  if (matches.size() > 1) {
    throw InputError("{} members of {} are \"{}\"; give a user name, such as \"{}\" or \"{}\"",
                     matches.size(), course.name, shown, matches[0].user, matches[1].user);
  }
  const bool has_left = account && is_former_member(caller.database(), id, account->id);
  throw NotFound("\"{}\" is {} {}{}", shown, has_left ? "already removed from" : "not enrolled in",
                 course.name,
                 !matches.empty()
                     ? fmt::format("; the member of that name is the user \"{}\"", matches[0].user)
                 : has_left ? ""
                            : suggestion(shown, names));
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
