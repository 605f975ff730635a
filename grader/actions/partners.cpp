#include "actions/partners.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "actions/arguments.hpp"
#include "actions/subjects.hpp"
#include "app/courses/assignments.hpp"
#include "app/courses/courses.hpp"
#include "base/text.hpp"

namespace grader::actions {
namespace {

Result partners_result(const Caller& caller, const Assignment& assignment, const std::string& news,
                       const char* page = "") {
  return {assignment_teams_json(app::teams_in(caller, app::find_assignment(caller, assignment.id))),
          news, assignment_url(assignment) + page};
}

/// A form gives an id for one who is in a team, and names for a new one.
Argument<std::vector<PersonId>> team_members(const Argument<Assignment>& place) {
  const auto names = lines({"users", "USER", "Its students; one alone is in no team", {}, true});
  return {names.fields, [=](const Caller& caller, const Values& values) {
            if (const auto id = id_in(values, "users")) return std::vector{*id};
            const CourseId course = place.read(caller, values).course.id;
            const std::vector<std::string> typed = names.read(caller, values);
            std::vector<PersonId> people(typed.size());
            std::ranges::transform(typed, people.begin(), [&](const std::string& name) {
              return app::member_named(caller, course, name).id;
            });
            return people;
          }};
}

/// Names those whose teams lose someone when `people` become a team. "" if there is nobody.
std::string left_behind_note(const app::AssignmentTeams& before,
                             const std::vector<PersonId>& people) {
  const auto moves = [&](const TeamMember& one) { return std::ranges::count(people, one.id) > 0; };
  std::vector<std::string> names;
  for (const std::vector<TeamMember>& team : before.teams) {
    if (std::ranges::none_of(team, moves)) continue;
    for (const TeamMember& one : team) {
      if (!moves(one)) names.push_back(one.user);
    }
  }
  return names.empty() ? "" : fmt::format(" That parts them from {}.", join(names, ", "));
}

Result make_team(const Caller& caller, const Assignment& assignment,
                 const std::vector<PersonId>& people) {
  const std::string note = left_behind_note(app::teams_in(caller, assignment), people);
  app::set_team(caller, assignment.id, people);
  const std::string news =
      people.size() == 1 ? fmt::format("That student now works alone in {}.", assignment.path())
                         : fmt::format("Those {} are now a team in {}.",
                                       counted(people.size(), "student"), assignment.path());
  return partners_result(caller, assignment, news + note, "/teams");
}

Argument<PersonId> classmate(const Argument<Assignment>& place) {
  return {{{"user", "", "The classmate's user name", {}, true}},
          [=](const Caller& caller, const Values& values) {
            const auto id = id_in(values, "user");
            return id ? *id
                      : app::classmate_named(caller, place.read(caller, values),
                                             values.required("user"));
          }};
}

}  // namespace

Json assignment_teams_json(const app::AssignmentTeams& all) {
  Json json{{"teams", Json::array()}, {"invitations", Json::array()}};
  for (const std::vector<TeamMember>& members : all.teams) {
    std::vector<std::string> names(members.size());
    std::ranges::transform(members, names.begin(), &TeamMember::user);
    json["teams"].push_back(names);
  }
  for (const auto& [from, to] : all.invitations)
    json["invitations"].push_back({{"from", from.user}, {"to", to.user}});
  return json;
}

Actions partner_actions() {
  const std::string route = "/courses/{course}/assignments/{assignment}";
  const auto to_change = assignment_argument(&app::EventCapabilities::change);
  auto own = assignment_argument(&app::EventCapabilities::hand_in);
  own.audience = "For the course's students.";
  const auto by_student = [&](const char* name, const char* verb, const char* summary) {
    return Action{.name = name,
                  .route = route + "/teams/" + verb,
                  .summary = summary,
                  .answer = "AssignmentTeams",
                  .is_quick = true};
  };
  const auto towards_classmate = [&](Action action, auto act, const char* news) {
    return declare(
        std::move(action),
        [=](const Caller& caller, const Assignment& assignment, PersonId other) {
          act(caller, assignment.id, other);
          return partners_result(caller, assignment, news);
        },
        own, classmate(own));
  };
  return {
      declare({.name = "setAssignmentTeam",
               .command = "assignment team",
               .route = route + "/teams",
               .summary = "Let students hand in together, and share tries and points",
               .answer = "AssignmentTeams",
               .previews = true},
              make_team, to_change, team_members(to_change)),
      towards_classmate(by_student("invitePartner", "invite", "Invite a classmate to one's team"),
                        app::invite, "You are a team once your partner has accepted."),
      towards_classmate(by_student("acceptInvitation", "accept", "Accept a classmate's invitation"),
                        app::accept_invitation, "You are now a team."),
      towards_classmate(
          by_student("dropInvitation", "decline", "Decline an invitation, or take one back"),
          app::drop_invitation, "The invitation is gone."),
      declare(
          by_student("leaveAssignmentTeam", "leave", "Leave a team that has handed in nothing"),
          [](const Caller& caller, const Assignment& assignment) {
            app::leave_team(caller, assignment.id);
            return partners_result(caller, assignment, "You now work alone.");
          },
          own)};
}

}  // namespace grader::actions
