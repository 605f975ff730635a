#pragma once

// What commands print with --json, and /api/v1 gives.

#include <map>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "contest/board.hpp"
#include "contest/rejudge.hpp"
#include "contest/season.hpp"

namespace grader {

/// The passwords of accounts that have just been made, by user.
using Passwords = std::map<std::string, std::string>;

nlohmann::json contest_json(const Contest& contest, Timestamp now);
nlohmann::json team_json(const Contest& contest, const Team& team, const Passwords& passwords = {});
/// The team's best on each problem, by label. Null under ICPC rules.
nlohmann::json best_groups_json(const ContestRecord& record, TeamId team);
nlohmann::json board_row_json(const Board& board, const BoardRow& row);
nlohmann::json clarification_json(const ContestRecord& record, const Clarification& clarification);
nlohmann::json season_row_json(const Season& season, const SeasonRow& row);
nlohmann::json rejudge_json(const RejudgeEffect& effect);

}  // namespace grader
