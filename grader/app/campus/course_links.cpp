#include "app/campus/course_links.hpp"

#include <algorithm>
#include <set>

#include "app/audit.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/sections.hpp"
#include "app/permissions.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "store/assignments.hpp"
#include "store/class_accounts.hpp"
#include "store/courses.hpp"
#include "store/full/grade_outbox.hpp"

namespace grader::app {
namespace {

void apply_linked_role(const Caller& caller, const Course& course, PersonId person,
                       const Outsider& outsider, bool is_first) {
  Database& database = caller.database();
  const std::optional<Member> member = load_member(database, course.id, person);
  const std::optional<CourseRole> role = linked_role(database, course.id, person);
  if (member ? role == member->role || (is_first && role < member->role) : !role) return;
  // Another course's teacher must not know the password of this one's staff.
  if (role > CourseRole::student && !is_only_of_course(database, course.id, person))
    end_listed_password(database, outsider.login);
  if (role) {
    save_member(database, course.id, person, *role);
  } else {
    delete_member(database, course.id, person);
  }
  // The course learns no more of an account than its platform tells.
  if (!member) limit_details(database, course.id, person, outsider.full_name, outsider.email);
  if (!member && role == CourseRole::student) return;
  audit(caller, "course.member",
        fmt::format(
            "made {} {} of {}, as its learning platform says", load_user(database, person).name,
            role ? fmt::format("{} {}", role == CourseRole::assistant ? "an" : "a", name_of(*role))
                 : "no longer a member",
            course.name));
}

void apply_linked_sections(const Caller& caller, const Course& course, const LinkMember& before,
                           const LinkMember& after) {
  const std::vector<std::string> had =
      load_sections(caller.database(), course.id, after.person)[after.person];
  std::set<std::string> sections(had.begin(), had.end());
  for (const std::string& section : before.sections) sections.erase(section);
  sections.insert(after.sections.begin(), after.sections.end());
  move_to_sections(caller, course, after.person, {sections.begin(), sections.end()});
  if (had.empty() || sections == std::set<std::string>(had.begin(), had.end())) return;
  audit(caller, "course.member",
        fmt::format("set the sections of {} in {} to \"{}\", as its learning platform says",
                    load_user(caller.database(), after.person).name, course.name,
                    join(std::vector<std::string>(sections.begin(), sections.end()), ", ")));
}

LinkMember as_now_described(LinkMember member, PersonId person, const PlatformPerson& said) {
  member.subject = said.outsider.login.subject;
  member.person = person;
  member.role = said.role;
  if (said.sections) member.sections = *said.sections;
  return member;
}

/// Applies only what has changed in the platform, so that what a teacher has set here stays until
/// then.
void apply_link_member(const Caller& caller, const CourseLink& link, const LinkMember& before,
                       LinkMember after, const Outsider& outsider) {
  fill_in_identity(caller.database(), link.course.id, after.person, outsider.full_name,
                   outsider.email);
  if (after == before) return;
  after.changed_at = caller.arrived_at;
  save_link_member(caller.database(), link.id, after);
  const bool is_first = before.person != after.person;
  if (is_first || before.role != after.role)
    apply_linked_role(caller, link.course, after.person, outsider, is_first);
  if (is_first || before.sections != after.sections)
    apply_linked_sections(caller, link.course, before, after);
}

/// A launch may leave out what an earlier one has told.
ContextFacts merged_facts(ContextFacts known, const ContextFacts& told) {
  for (const auto part : {&ContextFacts::title, &ContextFacts::roster_url,
                          &ContextFacts::groups_url, &ContextFacts::columns_url}) {
    if (!(told.*part).empty()) known.*part = told.*part;
  }
  return known;
}

void note_launched_column(Database& database, const CourseLink& link, const Launch& launch) {
  if (launch.column_url.empty() || launch.assignment.empty()) return;
  const std::vector<GradeColumn> columns = list_grade_columns(database, link.id);
  const auto known = std::ranges::find(columns, launch.column_url, &GradeColumn::url);
  for (const Assignment& assignment : list_assignments(database, link.course, PersonId{})) {
    if (lowercase(assignment.name) != lowercase(launch.assignment)) continue;
    if (known == columns.end() || known->assignment != assignment.id)
      save_grade_column(database, link.id, launch.column_url, assignment.id);
  }
}

void store_launch(const Caller& caller, const CourseLink& link, const Launch& launch) {
  Database& database = caller.database();
  const ContextFacts facts = merged_facts(link.facts, launch.facts);
  if (facts != link.facts) save_link_facts(database, link.id, facts);
  // A teacher who has just changed something there is likely to come and look.
  if (facts != link.facts || launch.person.role == CourseRole::teacher)
    set_read_due(database, link.id, {});
  note_launched_column(database, link, launch);
  const Outsider& outsider = launch.person.outsider;
  const LinkMember before =
      find_link_member(database, link.id, outsider.login.subject).value_or(LinkMember{});
  // A page of a teacher's launch may stay open until after they have lost the role.
  if (before.changed_at > launch.made_at) return;
  LinkMember after = as_now_described(before, require_user(caller.actor).id, launch.person);
  // The roster has other names for the same groups, and the two must not take turns.
  if (!facts.groups_url.empty()) after.sections = before.sections;
  apply_link_member(caller, link, before, after, outsider);
  // The platform's class lists and downloads have these ids too.
  for (const std::string& id : outsider.fixed_ids) {
    if (id != outsider.login.subject && members_with_id(database, link.course.id, id).empty())
      remember_lms_id(database, link.course.id, id, after.person);
  }
}

}  // namespace

void link_course(const Caller& caller, const Platform& platform, const std::string& context,
                 const Course& course) {
  require_admin(caller.actor);
  if (trimmed(context).empty()) throw InputError("the id of the platform's course is empty");
  atomically(caller, [&] {
    if (const auto link = find_link(caller.database(), platform.id, context)) {
      if (link->course.id == course.id) return;
      throw InputError("that course of {} is linked to {} already; unlink that first",
                       platform.name, link->course.name);
    }
    add_link(caller.database(), platform.id, context, course.id);
    audit(caller, "course.link",
          fmt::format("linked {} to the course {} of {}", course.name, context, platform.name));
  });
}

void unlink_course(const Caller& caller, CourseId id, const std::string& context) {
  const Course course = course_for(caller, id, &EventCapabilities::manage);
  atomically(caller, [&] {
    std::vector<CourseLink> links = list_links(caller.database(), id);
    if (!context.empty())
      std::erase_if(links, [&](const CourseLink& link) { return link.context != context; });
    if (links.empty()) throw NotFound("{} has no such link to a learning platform", course.name);
    for (const CourseLink& link : links) {
      delete_link(caller.database(), link.id);
      audit(caller, "course.unlink",
            fmt::format("unlinked {} from the course {} of {}", course.name, link.context,
                        load_platform(caller.database(), link.platform).name));
    }
  });
}

std::optional<Course> launched_course(const Caller& caller, const Launch& launch) {
  const auto link = find_link(caller.database(), launch.platform, launch.context);
  if (!link) return std::nullopt;
  return link->course;
}

std::optional<User> launching_user(const Caller& caller, const Launch& launch) {
  std::optional<User> user =
      settle_accounts(caller, {launch.person.outsider}, IfAlike::leave_undecided).at(0).account;
  if (user && user->disabled) throw Forbidden("your account here is disabled; ask an admin");
  if (user) user->admin = false;
  return user;
}

void link_launched_course(const Caller& caller, const Launch& launch, const LinkChoice& choice) {
  if (launch.person.role != CourseRole::teacher)
    throw Forbidden("only a teacher can set the course up");
  const User& teacher = require_user(caller.actor);
  // An admin has registered the platform, and so lets its teachers do these two things.
  const Caller allowed{caller.backend, {teacher, true}, caller.arrived_at};
  atomically(caller, [&] {
    // A colleague, or another tab, may have been quicker.
    if (find_link(caller.database(), launch.platform, launch.context)) return;
    const Course course =
        choice.existing ? course_for(caller, *choice.existing, &EventCapabilities::change)
                        : add_course(allowed, choice.name, choice.title, teacher.id, choice.zone);
    link_course(allowed, load_platform(caller.database(), launch.platform), launch.context, course);
  });
}

std::optional<Course> take_launch(const Caller& caller, const Launch& launch) {
  Database& database = caller.database();
  std::optional<CourseLink> link;
  atomically(caller, [&] {
    Platform platform = load_platform(database, launch.platform);
    if (platform.deployments.empty()) {
      platform.deployments = {launch.deployment};
      save_platform(database, platform);
    }
    link = find_link(database, launch.platform, launch.context);
    if (link && !link->course.archived) store_launch(caller, *link, launch);
  });
  if (!link) return std::nullopt;
  if (!load_member(database, link->course.id, person_of(caller.actor))) {
    throw Forbidden("{}; if that is a mistake, tell your teacher",
                    link->course.archived ? "this course is archived, and takes nobody new"
                                          : "you have been taken out of this course here");
  }
  return link->course;
}

void take_roster(const Caller& caller, const CourseLink& link, std::vector<PlatformPerson> people) {
  require_admin(caller.actor);
  Database& database = caller.database();
  // Pages that shift while they are read may repeat a person.
  std::set<std::string> present;
  std::erase_if(people, [&](const PlatformPerson& one) {
    return !one.role || !present.insert(one.outsider.login.subject).second;
  });
  std::vector<Outsider> outsiders;
  outsiders.reserve(people.size());
  for (const PlatformPerson& one : people)
    outsiders.emplace_back(one.outsider).course = link.course.id;
  // A launch since the roster was asked for knows better.
  const auto is_newer = [&](const LinkMember& known) {
    return known.changed_at > caller.arrived_at;
  };

  atomically(caller, [&] {
    const auto found = settle_accounts(caller, outsiders, IfAlike::leave_undecided);
    std::vector<UnmatchedPerson> unmatched;
    for (std::size_t i = 0; i < people.size(); ++i) {
      const Outsider& outsider = outsiders[i];
      const std::optional<User>& account = found[i].account;
      if (!account) {
        for (const User& alike : found[i].alike)
          unmatched.push_back(
              {outsider.login.subject, outsider.full_name, outsider.email, alike.id});
        continue;
      }
      const LinkMember before =
          find_link_member(database, link.id, outsider.login.subject).value_or(LinkMember{});
      LinkMember after = as_now_described(before, account->id, people[i]);
      after.listed = true;
      if (!is_newer(before)) apply_link_member(caller, link, before, after, outsider);
    }
    replace_unmatched(database, link.id, unmatched);
    for (const LinkMember& before : list_link_members(database, link.id)) {
      // A platform's own admins teach in courses whose rosters never have them.
      if (present.contains(before.subject) || is_newer(before) ||
          (!before.listed && before.role != CourseRole::student))
        continue;
      LinkMember after = before;
      after.role.reset();
      apply_link_member(caller, link, before, after, {});
    }
  });
}

void match_person(const Caller& caller, CourseId id, const std::string& subject, PersonId member) {
  course_for(caller, id, &EventCapabilities::change);
  Database& database = caller.database();
  for (const CourseLink& link : list_links(database, id)) {
    for (const UnmatchedPerson& one : list_unmatched(database, link.id)) {
      if (one.subject != subject) continue;
      Outsider outsider;
      outsider.login = {load_platform(database, link.platform).issuer, subject};
      outsider.full_name = one.full_name;
      outsider.email = one.email;
      outsider.course = id;
      const CourseRole role = member_of(caller, id, member).role;
      return atomically(caller, [&] {
        link_login(caller, member, outsider);
        apply_link_member(caller, link, {}, as_now_described({}, member, {outsider, role}),
                          outsider);
        set_read_due(database, link.id, {});
      });
    }
  }
  throw NotFound("the roster has nobody in doubt whose id is \"{}\"", preview(subject, 100));
}

}  // namespace grader::app
