#include "app/courses/teams/teams.hpp"

#include <algorithm>
#include <map>

#include "actions/partners.hpp"
#include "actions/subjects.hpp"
#include "app/courses/courses.hpp"
#include "base/text.hpp"
#include "web/courses/sections.hpp"
#include "web/courses/teams_and_exams.hpp"
#include "web/courses/views.hpp"
#include "web/pages/forms.hpp"
#include "web/pages/paging.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Json partner_view(const TeamMember& member) {
  return {{"id", member.id}, {"user", member.user}};
}

Response show_assignment_teams(const Call& call, Json view) {
  const Assignment assignment = assignment_in_path(call, &app::EventCapabilities::see_work);
  app::AssignmentTeams all = app::teams_in(call.caller(), assignment);
  const SectionFilter sections(call, assignment.course.id);
  all.keep([&](PersonId person) { return sections.takes(person); });
  view["sections"] = sections.view();
  std::map<PersonId, std::string> names;
  std::vector<std::string> alone;
  for (const Member& member : app::members_of(call.caller(), assignment.course.id)) {
    names[member.id] = member.name() == member.user ? "" : member.name();
    if (member.role == CourseRole::student && sections.takes(member) &&
        !assignment.event.teams.contains(member.id))
      alone.push_back(member.user);
  }
  view["assignment"] = assignment_view(call, assignment);
  view["count"] = counted(all.teams.size(), "team");
  view["alone"] = join(alone, ", ");
  view["invitations"] = actions::assignment_teams_json(all)["invitations"];
  const std::string path = actions::assignment_url(assignment) + "/teams";
  view["pager"] = Pager{path, call.request().query(), 200}.keep_page(all.teams);
  for (const std::vector<TeamMember>& team : all.teams) {
    Json& members = view["teams"].emplace_back()["members"];
    for (const TeamMember& member : team) {
      const auto name = names.find(member.id);
      members.emplace_back(partner_view(member))["about"] =
          name == names.end() ? "has left the course" : name->second;
    }
  }
  return course_page(call, "assignment_teams", "Teams of " + assignment.title, std::move(view));
}

Response get_assignment_teams(Call& call) {
  const Assignment assignment = assignment_in_path(call, &app::EventCapabilities::read);
  return json_response(actions::assignment_teams_json(
      app::teams_in(call.caller(), assignment, call.query["section"])));
}

}  // namespace

Json own_team_view(const Call& call, const Assignment& assignment, PersonId student) {
  const Event& event = assignment.event;
  const auto size = std::ssize(event.participant_of(student).people);
  const bool may_choose =
      student == call.person() && app::may_choose_partners(call.caller(), assignment);
  if (size == 1 && !may_choose) return {};
  const app::AssignmentTeams all = app::teams_in(call.caller(), assignment);
  std::vector<std::string> partners;
  for (const std::vector<TeamMember>& team : all.teams) {
    if (std::ranges::count(team, student, &TeamMember::id) == 0) continue;
    for (const TeamMember& mate : team) {
      if (mate.id != student) partners.push_back(mate.user);
    }
  }
  Json view{{"action", actions::assignment_url(assignment) + "/teams"},
            {"partners", join(partners, ", ")},
            {"may_invite", may_choose && size < event.policy.team_size},
            {"may_leave", may_choose && size > 1}};
  if (!may_choose) return view;
  for (const auto& [from, to] : all.invitations) {
    const bool is_received = to.id == student;
    view[is_received ? "received" : "sent"].push_back(partner_view(is_received ? from : to));
  }
  return view;
}

Routes assignment_team_routes() {
  const std::string teams = "/courses/{course}/assignments/{assignment}/teams";
  return {
      {"GET", "/courses/{}/assignments/{}/teams", Audience::user, get_page<show_assignment_teams>},
      {"GET", "/api/v1/courses/{}/assignments/{}/teams", Audience::user, get_assignment_teams},
      form_route(teams, "setAssignmentTeam", show_assignment_teams),
      form_route(teams + "/invite", "invitePartner", show_own_assignment),
      form_route(teams + "/accept", "acceptInvitation", show_own_assignment),
      form_route(teams + "/decline", "dropInvitation", show_own_assignment),
      form_route(teams + "/leave", "leaveAssignmentTeam", show_own_assignment)};
}

}  // namespace grader::web
