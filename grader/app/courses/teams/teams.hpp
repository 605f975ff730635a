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

  /// Keeps the teams and invitations in which at least one person is wanted.
  void keep(const std::function<bool(PersonId)>& wanted);
};

/// Staff get all teams, or those with a member in the section. A student gets their own.
/// `assignment` is as the caller found it.
AssignmentTeams teams_in(const Caller& caller, const Assignment& assignment,
                         const std::string& section = "");

/// Makes a team of just these students, and takes each out of any other. Naming one student leaves
/// them with no team.
void set_team(const Caller& caller, EventId id, const std::vector<PersonId>& students);

/// Finds a student of the course by their exact user name. Students see no class list, so it takes
/// no other kind of name, and suggests none.
PersonId classmate_named(const Caller& caller, const Assignment& assignment,
                         const std::string& name);

/// Whether the caller, a student of its course, may now invite, accept and leave without staff.
bool may_choose_partners(const Caller& caller, const Assignment& assignment);

void invite(const Caller& caller, EventId id, PersonId classmate);
void accept_invitation(const Caller& caller, EventId id, PersonId inviter);

/// Declines an invitation from this classmate, or takes back one to them.
void drop_invitation(const Caller& caller, EventId id, PersonId classmate);

void leave_team(const Caller& caller, EventId id);

}  // namespace grader::app
