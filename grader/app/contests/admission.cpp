#include "app/contests/admission.hpp"

#include <utility>

#include "app/contests/contests.hpp"
#include "store/contests.hpp"
#include "store/teams.hpp"

namespace grader::app {
namespace {

/// A guest who came before their end is a contestant.
void admit_guest(const Caller& caller, const Contest& contest, Team team, Timestamp came_at) {
  if (team.kind != Team::Kind::guest || team.virtual_start || came_at >= end_for(contest, team))
    return;
  team.kind = Team::Kind::contestant;
  save_team(caller.database(), contest.id, team);
}

}  // namespace

Participation part_of(const Caller& caller, const Contest& contest, const User& user) {
  return list_contests(caller.database(), user.id, {.id = contest.id}).at(0);
}

void require_no_jury_work(const Caller& caller, const Contest& contest, const User& user) {
  if (!has_submitted_since_start(caller.database(), contest, user.id)) return;
  throw InputError("{} has submitted to {} for the jury; strike those submissions first", user.name,
                   contest.name);
}

Team add_alone(const Caller& caller, const Contest& contest, const User& user, Team::Kind kind) {
  if (kind == Team::Kind::contestant) require_no_jury_work(caller, contest, user);
  Team team{.name = user.name, .alone = true, .kind = kind, .members = {{user.id, user.name}}};
  team.id = save_team(caller.database(), contest.id, team);
  add_event_member(caller.database(), contest.id, user.id, team.id);
  return team;
}

Team::Kind kind_on_entering(const Contest& contest, Timestamp time) {
  return time < contest.end() ? Team::Kind::contestant : Team::Kind::guest;
}

void admit_guests(const Caller& caller, const Contest& contest) {
  Database& database = caller.database();
  for (Team& team : list_teams(database, contest.id)) {
    if (team.kind != Team::Kind::guest) continue;
    const auto first = first_submission_of(database, contest.id, team.id);
    admit_guest(caller, contest, std::move(team), first.value_or(caller.arrived_at));
  }
}

bool admit_to_contest(const Caller& caller, const Contest& contest, const User& user,
                      Timestamp time) {
  const Participation part = part_of(caller, contest, user);
  // The jury tries its own problems out, and has no row.
  if (!part.team && (part.jury || user.admin)) return false;
  if (time < contest.start) throw InputError("{} has not started by then", contest.name);
  if (part.team) {
    admit_guest(caller, contest, *part.team, time);
    return true;
  }
  if (!contest.open) throw InputError("{} has not joined {}", user.name, contest.name);
  add_alone(caller, contest, user, kind_on_entering(contest, time));
  return true;
}

std::string objection_to_virtual(const Caller& caller, const Participation& part) {
  const Contest& contest = part.contest;
  if (contest.phase_at(caller.arrived_at) != Phase::over) return contest.name + " is not over yet";
  if (!part.team) return "";
  if (part.team->virtual_start)
    return part.team->name + " has started it on their own clock already";
  const auto first = first_submission_of(caller.database(), contest.id, part.team->id);
  return first && *first < part.end() ? part.team->name + " took part in it" : "";
}

}  // namespace grader::app
