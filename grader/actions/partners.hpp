#pragma once

#include "actions/action.hpp"
#include "app/courses/teams/teams.hpp"

namespace grader::actions {

/// The actions on the teams of an assignment.
Actions partner_actions();

Json assignment_teams_json(const app::AssignmentTeams& all);

}  // namespace grader::actions
