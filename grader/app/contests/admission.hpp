#pragma once

#include <string>

#include "app/caller.hpp"
#include "contest/contest.hpp"

namespace grader::app {

/// The place of `user` in the contest, which need not be the caller's.
Participation part_of(const Caller& caller, const Contest& contest, const User& user);

/// Throws if `user` has submitted with no team. That was for the jury, and a team would be ranked
/// on it.
void require_no_jury_work(const Caller& caller, const Contest& contest, const User& user);

/// Makes the team of a user who competes alone.
Team add_alone(const Caller& caller, const Contest& contest, const User& user, Team::Kind kind);

/// Someone who enters after the end is a guest.
Team::Kind kind_on_entering(const Contest& contest, Timestamp time);

/// Turns guests into contestants if they came before the end, now that it has moved. Call it inside
/// the transaction that moves an end.
void admit_guests(const Caller& caller, const Contest& contest);

/// Throws unless the contest takes a submission of `user` at `time`. In an open contest, it makes
/// their team if they have none. Returns false for the jury, who are not ranked. Call it inside a
/// transaction.
bool admit_to_contest(const Caller& caller, const Contest& contest, const User& user,
                      Timestamp time);

/// Why the caller cannot start the contest on their own clock now. Empty if they can.
std::string objection_to_virtual(const Caller& caller, const Participation& part);

}  // namespace grader::app
