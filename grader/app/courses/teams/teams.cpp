#include "app/courses/teams/teams.hpp"

#include <algorithm>
#include <set>

#include "app/audit.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "app/courses/sections.hpp"
#include "app/permissions.hpp"
#include "app/previews.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "store/assignments.hpp"
#include "store/events.hpp"
#include "store/submissions.hpp"
#include "store/teams.hpp"

namespace grader::app {
namespace {

using People = std::vector<PersonId>;

bool is_student_of(Database& database, const Assignment& assignment, PersonId person) {
  const auto member = load_member(database, assignment.course.id, person);
  return member && member->role == CourseRole::student;
}

bool have_handed_in(Database& database, EventId id, const People& people) {
  return std::ranges::any_of(people, [&](PersonId person) {
    return !list_submissions(database, {.author = person, .limit = 1, .event = id}).empty();
  });
}

std::string user_names(Database& database, const People& people) {
  std::vector<std::string> names(people.size());
  std::ranges::transform(people, names.begin(),
                         [&](PersonId person) { return load_user(database, person).name; });
  return join(names, ", ");
}

/// An invitation is to the team that its sender had, and to someone who had none.
void drop_invitations_of(Database& database, EventId id, PersonId person) {
  for (const Invitation& old : list_invitations(database, id, person))
    delete_invitation(database, id, old.from.id, old.to.id);
}

/// The one place where anyone joins or leaves a team.
void store_team(Database& database, EventId id, const People& people) {
  std::set<PersonId> left_behind;
  for (const PersonId person : people) {
    const People old = load_participant(database, id, person).people;
    left_behind.insert(old.begin(), old.end());
    for (const PersonId mate : have_handed_in(database, id, old) ? old : People()) {
      if (std::ranges::count(people, mate) == 0) add_former_partners(database, id, person, mate);
    }
  }
  for (const PersonId person : people) remove_event_member(database, id, person);
  for (const PersonId mate : left_behind) {
    if (load_participant(database, id, mate).people.size() == 1)
      remove_event_member(database, id, mate);
  }
  if (people.size() < 2) return;
  const TeamId team = save_team(database, id, {.alone = true});
  for (const PersonId person : people) add_event_member(database, id, person, team);
}

/// Throws unless the caller is a student who may choose their partners.
Assignment assignment_to_team_up(const Caller& caller, EventId id) {
  Assignment assignment = find_assignment(caller, id, &EventCapabilities::hand_in);
  if (!is_student_of(caller.database(), assignment, person_of(caller.actor)))
    throw Forbidden("only a student does that; staff set a team by naming its members");
  if (assignment.event.policy.team_size < 2)
    throw InputError("students do not choose partners in {}", assignment.path());
  return assignment;
}

/// The team that there would be. Throws unless the two may make it without staff.
People joined_team(const Caller& caller, const Assignment& assignment, PersonId inviter,
                   PersonId invitee) {
  Database& database = caller.database();
  const EventId id = assignment.id;
  for (const PersonId person : {inviter, invitee}) {
    const std::string name = load_user(database, person).name;
    if (!is_student_of(database, assignment, person))
      throw InputError("{} is no longer a student of {}", name, assignment.course.name);
    // Else one could take another's extension, or their points once the work is over.
    if (window_for(load_assignment(database, id, person).event, person).is_late(caller.arrived_at))
      throw InputError("the due time has passed for {}, so ask a teacher to make the team", name);
  }
  People team = load_participant(database, id, inviter).people;
  if (std::ssize(team) >= assignment.event.policy.team_size)
    throw InputError("the team of {} is full", user_names(database, {inviter}));
  if (load_participant(database, id, invitee).people.size() > 1)
    throw InputError("{} is in a team already", user_names(database, {invitee}));
  // Pooled work could lower the points of either, or hold more tries than a team has.
  if (have_handed_in(database, id, team) && have_handed_in(database, id, {invitee}))
    throw InputError("both of you have handed in work, so ask a teacher to make the team");
  team.push_back(invitee);
  return team;
}

}  // namespace

void AssignmentTeams::keep(const std::function<bool(PersonId)>& wanted) {
  std::erase_if(
      teams, [&](const auto& team) { return std::ranges::none_of(team, wanted, &TeamMember::id); });
  std::erase_if(invitations,
                [&](const Invitation& one) { return !wanted(one.from.id) && !wanted(one.to.id); });
}

AssignmentTeams teams_in(const Caller& caller, const Assignment& assignment,
                         const std::string& section) {
  Database& database = caller.database();
  const bool is_staff = capabilities(caller, assignment.ref()).see_work;
  const auto only = is_staff ? std::optional<PersonId>() : std::optional(person_of(caller.actor));
  AssignmentTeams all{.invitations = list_invitations(database, assignment.id, only)};
  for (const auto& [person, team] : assignment.event.teams) {
    if (team.people.size() < 2 || person != team.people.front()) continue;
    std::vector<TeamMember> members(team.people.size());
    std::ranges::transform(team.people, members.begin(), [&](PersonId mate) {
      return TeamMember{mate, load_user(database, mate).name};
    });
    std::ranges::sort(members, {}, &TeamMember::user);
    all.teams.push_back(std::move(members));
  }
  std::ranges::sort(all.teams, {}, [](const auto& members) { return members.front().user; });
  if (const auto people = people_in(caller, assignment.ref(), section))
    all.keep([&](PersonId person) { return std::ranges::count(*people, person) > 0; });
  return all;
}

void set_team(const Caller& caller, EventId id, const std::vector<PersonId>& students) {
  Database& database = caller.database();
  const EventRef event = find_assignment(caller, id, &EventCapabilities::change).ref();
  if (students.empty()) throw InputError("name the students of the team");
  previewed(caller, {.events = {event}, .people = {students.begin(), students.end()}}, [&] {
    const Assignment assignment = load_assignment(database, id, students.front());
    const Policy& policy = assignment.event.policy;
    if (policy.duration) throw InputError("{} is a timed exam, which each sits alone", event.name);
    if (policy.team_size > 1 && std::ssize(students) > policy.team_size) {
      throw InputError("a team in {} has at most {}; raise its team size first", event.name,
                       counted(policy.team_size, "student"));
    }
    for (const PersonId student : students) {
      const std::string name = load_user(database, student).name;
      if (std::ranges::count(students, student) > 1) throw InputError("{} is named twice", name);
      // Someone who has left the course can still be taken out of their team.
      const bool leaves = students.size() == 1 && assignment.event.teams.contains(student);
      if (!leaves && member_of(caller, event.course, student).role != CourseRole::student)
        throw InputError("{} is not a student of {}", name, assignment.course.name);
      drop_invitations_of(database, id, student);
    }
    store_team(database, id, students);
    audit(caller, "assignment.team",
          fmt::format("let {} work {} in {}", user_names(database, students),
                      students.size() > 1 ? "as a team" : "alone", event.name));
  });
}

PersonId classmate_named(const Caller& caller, const Assignment& assignment,
                         const std::string& name) {
  const auto user = find_user(caller.database(), std::string(trimmed(name)));
  if (user && is_student_of(caller.database(), assignment, user->id)) return user->id;
  throw NotFound("no student of {} has the user name \"{}\"; ask your partner for theirs",
                 assignment.course.name, harmless_line(preview(name, 100)));
}

bool may_choose_partners(const Caller& caller, const Assignment& assignment) {
  return assignment.event.policy.team_size > 1 &&
         capabilities(Membership{assignment.course}).hand_in &&
         !window_for(assignment.event, person_of(caller.actor)).is_late(caller.arrived_at);
}

void invite(const Caller& caller, EventId id, PersonId classmate) {
  atomically(caller, [&] {
    const Assignment assignment = assignment_to_team_up(caller, id);
    const PersonId own = person_of(caller.actor);
    if (classmate == own) throw InputError("that is your own user name; give your partner's");
    joined_team(caller, assignment, own, classmate);
    add_invitation(caller.database(), id, own, classmate);
  });
}

void accept_invitation(const Caller& caller, EventId id, PersonId inviter) {
  Database& database = caller.database();
  atomically(caller, [&] {
    const Assignment assignment = assignment_to_team_up(caller, id);
    const PersonId own = person_of(caller.actor);
    if (std::ranges::count(assignment.event.participant_of(own).people, inviter) > 0) return;
    const auto is_theirs = [&](const Invitation& one) { return one.from.id == inviter; };
    if (std::ranges::none_of(list_invitations(database, id, own), is_theirs))
      throw NotFound("you have no such invitation; it was taken back, or that team has changed");
    const People team = joined_team(caller, assignment, inviter, own);
    store_team(database, id, team);
    const bool is_full = std::ssize(team) == assignment.event.policy.team_size;
    for (const PersonId mate : is_full ? team : People{own})
      drop_invitations_of(database, id, mate);
    audit(caller, "assignment.team",
          fmt::format("accepted an invitation, so {} are a team in {}", user_names(database, team),
                      assignment.path()));
  });
}

void drop_invitation(const Caller& caller, EventId id, PersonId classmate) {
  atomically(caller, [&] {
    assignment_to_team_up(caller, id);
    delete_invitation(caller.database(), id, classmate, person_of(caller.actor));
    delete_invitation(caller.database(), id, person_of(caller.actor), classmate);
  });
}

void leave_team(const Caller& caller, EventId id) {
  Database& database = caller.database();
  atomically(caller, [&] {
    const Assignment assignment = assignment_to_team_up(caller, id);
    const PersonId own = person_of(caller.actor);
    const People team = assignment.event.participant_of(own).people;
    if (team.size() == 1) return;
    if (have_handed_in(database, id, team))
      throw InputError("your team has handed in work, so ask a teacher to change it");
    // The partners may be counting on the leaver's extension.
    Event apart = assignment.event;
    apart.teams.clear();
    const auto is_late = [&](PersonId mate) {
      return window_for(apart, mate).is_late(caller.arrived_at);
    };
    if (std::ranges::any_of(team, is_late))
      throw InputError("the due time has passed, so ask a teacher to change your team");
    drop_invitations_of(database, id, own);
    store_team(database, id, {own});
    audit(caller, "assignment.team", "left their team in " + assignment.path());
  });
}

}  // namespace grader::app
