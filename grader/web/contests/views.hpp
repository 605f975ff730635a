#pragma once

// What the pages of a contest share.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "app/contests/boards.hpp"
#include "contest/board.hpp"
#include "web/call.hpp"

namespace grader::web {

inline constexpr std::int64_t rows_on_a_page = 100;

std::span<const BoardRow> page_of_rows(const Board& board, std::int64_t first);

/// The jury asks for the public board with `public` in the query.
app::BoardChoice board_choice(const Call& call);

/// Returns a text that changes whenever the reader's pages must be loaded again. The board's rows
/// do not count, since they have their own events. With `every_change`, the jury's also changes
/// with each submission and verdict.
std::string contest_state(const Participation& part, const ContestRecord& record, Timestamp now,
                          bool every_change);

/// Its title, times and rules, for a line of a list.
Json contest_summary_view(const Call& call, const Participation& part);

/// Adds `contest` to a view, for contest_bar.mustache: the clock, the tabs and what is unread.
/// Call it before reading what the page follows, or a change in between would never be shown.
void add_contest_bar(const Call& call, const Participation& part, Json& view,
                     bool every_change = false);

/// For best_groups.mustache, from a view that has the bar. Null unless IOI rules rank the reader.
Json best_groups_view(const Json& view, const std::string& problem);

/// For problem_options.mustache.
Json problem_options(const Contest& contest, const std::string& chosen);

/// For clarification.mustache.
Json clarification_view(const Participation& reader, const ContestRecord& record,
                        const Clarification& clarification, const Json& page);

/// Renders a page of the contest, and adds the bar if the view has none.
Response contest_page(const Call& call, const Participation& part, const std::string& name,
                      const std::string& title, Json view);

/// Finds the contest in the path. Throws Forbidden unless the caller is on its jury.
Participation judged_contest(const Call& call);

}  // namespace grader::web
