#pragma once

// Each `part` is the caller's own, from find_contest().

#include <memory>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/board.hpp"
#include "contest/reveal.hpp"
#include "contest/season.hpp"

namespace grader::app {

/// Which board the jury gets. Everyone else gets the public one.
enum class BoardChoice { jury, public_board };

BoardView view_for(const Participation& part, Timestamp now,
                   BoardChoice choice = BoardChoice::jury);

/// It holds every secret of the contest: show it only through view_for() and clarifications_for().
std::shared_ptr<const ContestRecord> record_of(const Caller& caller, const Participation& part);

std::shared_ptr<const Board> board_of(const Caller& caller, const Participation& part,
                                      BoardChoice choice = BoardChoice::jury);

/// For the jury.
Reveal reveal_of(const Caller& caller, EventId event);

/// Ranks a season from the contests' public boards. `best` says, as typed, how many results of each
/// team count. If it is empty, all do.
Season season_of(const Caller& caller, const std::vector<std::string>& names,
                 const std::string& best);

}  // namespace grader::app
