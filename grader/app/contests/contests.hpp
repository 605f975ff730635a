#pragma once

// A contest by invitation is NotFound to anyone who is not in it. Until a contest starts, only its
// jury sees its problems. Admins are on every jury.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/contest.hpp"
#include "model/problem.hpp"
#include "store/contests.hpp"

namespace grader::app {

/// Returns the contests that match and that the caller may know of, with their part in each.
std::vector<Participation> contests_known_to(const Caller& caller, ContestFilter filter);

/// Returns all that the caller may know of, the latest first.
std::vector<Participation> visible_contests(const Caller& caller);

/// Returns the visible contests that have not ended, and those that the caller is racing virtually.
std::vector<Participation> current_contests(const Caller& caller);

bool has_contests(const Caller& caller);

Participation find_contest(const Caller& caller, const std::string& name);
Participation find_contest(const Caller& caller, EventId event);

/// Both throw Forbidden unless the caller is on its jury.
Participation as_jury(Participation part);
Participation find_contest_as_jury(const Caller& caller, EventId event);

/// Finds a problem by its label or its id. Throws NotFound, or InputError before the start.
const ContestProblem& problem_in(const Participation& part, const std::string& label_or_id);

/// Returns the contest's problems that anyone can read before it starts, since they are open for
/// practice.
std::vector<std::string> exposed_problems(const Caller& caller, const Contest& contest);

/// Throws InputError unless `text` can be a contest's name, and so an id of the CLICS API.
std::string typed_contest_name(const std::string& text);

/// Changes some of a contest's settings. The result is checked before it is stored.
using ContestEdit = std::function<void(Contest&)>;

/// Each word is an id, or LABEL=ID.
void set_problems(const Caller& caller, const std::vector<std::string>& words, Contest& contest);

/// For admins.
Contest add_contest(const Caller& caller, const std::string& name, const ContestEdit& edit);

/// New times apply to earlier submissions too. No change may shorten a freeze that has begun.
Contest change_contest(const Caller& caller, EventId event, const ContestEdit& edit);

/// Makes `label` stand for one of this judge's problems.
Contest link_problem(const Caller& caller, EventId event, const std::string& label,
                     const std::string& problem);

/// Moves the end for all. A freeze that has begun still begins where it did.
Contest extend_contest(const Caller& caller, EventId event, Duration span);

/// Thawing before the last team's time is up asks the caller first.
Contest set_thawed(const Caller& caller, EventId event, bool thawed);

/// For admins. Refused once anything has been submitted to it.
Contest remove_contest(const Caller& caller, EventId event);

}  // namespace grader::app
