#pragma once

// Who is in a contest. A person is in one team of it at most, or else on its jury.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/contest.hpp"
#include "lms/team_list.hpp"

namespace grader::app {

struct Joined {
  std::vector<Team> teams;
  /// By user, for the new accounts. Each is "" in a dry run.
  std::map<std::string, std::string> passwords;
};

/// Whether an unknown name gets a new account. Only an admin may ask for that.
enum class NewAccounts { refused, made };

/// For the jury. Adds all the entrants or none. Naming a team that exists adds to it. Once the
/// contest is over and has results, new teams are guests. A dry run is undone.
Joined join_contest(const Caller& caller, EventId event, const std::vector<lms::Entrants>& entrants,
                    NewAccounts accounts = NewAccounts::refused, bool dry_run = false);

/// The caller joins an open contest alone. Once it is over, they are a guest.
Team enter_contest(const Caller& caller, EventId event);

/// For the jury. Refused once the user has submitted to it.
User leave_contest(const Caller& caller, EventId event, PersonId person);

std::vector<TeamMember> add_jurors(const Caller& caller, EventId event,
                                   const std::vector<PersonId>& people);
std::vector<TeamMember> jurors_of(const Caller& caller, EventId event);

/// For the jury. Refused if a team and someone who competes alone both have the name.
Team team_named(const Caller& caller, EventId event, const std::string& name);

/// For the jury.
Team rename_team(const Caller& caller, EventId event, TeamId team, const std::string& name);

/// For the jury. The team keeps its submissions and results, and loses its place. Previewed.
Team set_disqualified(const Caller& caller, EventId event, TeamId team, bool disqualified);

/// Gives one team more time, or with a negative span takes it back.
Team extend_team(const Caller& caller, EventId event, TeamId team, Duration span);

struct VirtualStart {
  Contest contest;
  Team team;
};

/// Starts the clock of the caller's team. The jury may start that of `person`, and say since when.
VirtualStart start_virtual(const Caller& caller, EventId event, std::optional<PersonId> person = {},
                           std::optional<Timestamp> at = {});

}  // namespace grader::app
