#pragma once

// The teams of any event, and the juries of contests. Make each change inside a transaction.

#include <optional>
#include <string>
#include <vector>

#include "contest/contest.hpp"
#include "contest/record.hpp"
#include "store/database.hpp"

namespace grader {

/// Loads the team without its members. Throws NotFound.
Team load_team(Database& database, TeamId id);

/// Returns the teams with their members, ordered by id.
std::vector<Team> list_teams(Database& database, EventId contest);

/// Adds it if its id is 0, and returns the id. Its members are left as they are.
TeamId save_team(Database& database, EventId contest, const Team& team);

/// Puts the person in the team or, with no `team`, on the jury.
void add_event_member(Database& database, EventId contest, PersonId person,
                      std::optional<TeamId> team);

/// Takes the person out of the event. A team that is left empty is deleted.
void remove_event_member(Database& database, EventId contest, PersonId person);

std::vector<TeamMember> list_jurors(Database& database, EventId contest);

/// When the first of a team's submissions that are not struck was made. Nothing if there is none.
std::optional<Timestamp> first_submission_of(Database& database, EventId contest, TeamId team);

/// Whether the person has a submission to the contest from its start on that is not struck.
bool has_submitted_since_start(Database& database, const Contest& contest, PersonId person);

bool has_ghost_attempts(Database& database, TeamId team);

void add_ghost_attempt(Database& database, TeamId team, const std::string& label,
                       const ContestAttempt& attempt);

}  // namespace grader
