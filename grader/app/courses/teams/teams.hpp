#pragma once

// The teams of an assignment. A submission stays its author's, and counts for whoever is in the
// author's team now. So students may join and leave by themselves only while that can cost nobody
// any points, and staff may at any time, with a preview.

#include <functional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/course.hpp"
#include "store/full/invitations.hpp"

namespace grader::app {

struct AssignmentTeams {
  std::vector<std::vector<TeamMember>> teams;
  std::vector<Invitation> invitations;

  /// Leaves those in which at least one person is wanted.
  void keep(const std::function<bool(PersonId)>& wanted);
};

/// Staff get all, or those with a member in the section, and a student their own. `assignment` is
/// as the caller found it.
AssignmentTeams teams_in(const Caller& caller, const Assignment& assignment,
                         const std::string& section = "");

/// Makes just these students a team, and takes each out of any other. One alone is in no team.
void set_team(const Caller& caller, EventId id, const std::vector<PersonId>& students);

/// The student of the caller's course who has this user name. Students see no class list, so
/// nothing else names one, and no other name is suggested.
PersonId classmate_named(const Caller& caller, const Assignment& assignment,
                         const std::string& name);

/// Whether the caller, a student of its course, may now invite, accept and leave without staff.
bool may_choose_partners(const Caller& caller, const Assignment& assignment);

void invite(const Caller& caller, EventId id, PersonId classmate);
void accept_invitation(const Caller& caller, EventId id, PersonId inviter);

/// Declines the one from this classmate, or takes back the one to them.
void drop_invitation(const Caller& caller, EventId id, PersonId classmate);

void leave_team(const Caller& caller, EventId id);

}  // namespace grader::app
