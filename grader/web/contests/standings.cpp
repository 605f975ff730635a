// A contest's board, its reveal, and a season's table.

#include <algorithm>
#include <utility>

#include <fmt/ranges.h>

#include "actions/subjects.hpp"
#include "app/contests/boards.hpp"
#include "app/contests/contests.hpp"
#include "base/text.hpp"
#include "model/json.hpp"
#include "report/board_view.hpp"
#include "report/contest_tables.hpp"
#include "report/csv.hpp"
#include "report/style.hpp"
#include "web/contests/views.hpp"
#include "web/pages/paging.hpp"
#include "web/refusals.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

Response show_contest_board(Call& call) {
  const Participation part = app::find_contest(call.caller(), call.parts[0]);
  const auto board = app::board_of(call.caller(), part, board_choice(call));
  const std::optional<TeamId> own = part.team ? std::optional(part.team->id) : std::nullopt;
  const auto own_row = std::ranges::find(
      board->rows, own, [&](const BoardRow& row) { return std::optional(board->team_of(row).id); });
  const Pager pager{.path = call.request().path(),
                    .query = call.request().query(),
                    .size = rows_on_a_page,
                    .around = own_row == board->rows.end() ? 0 : own_row - board->rows.begin()};
  const std::int64_t first = pager.first_of(std::ssize(board->rows));
  const bool is_public = call.query.has("public");
  return contest_page(
      call, part, "contest_board", "Scoreboard",
      {{"board", board_view(*board, page_of_rows(*board, first), own)},
       {"note", board_note(*board, call.request().arrived_at)},
       {"pager", pager.view(first, std::ssize(board->rows))},
       {"own", own ? Json(*own) : Json()},
       {"is_public", is_public},
       {"has_downloads", part.jury || part.phase_at(call.request().arrived_at) == Phase::over},
       {"follow", fmt::format("rows={}{}", first, is_public ? "&public" : "")}});
}

std::shared_ptr<const Board> board_in_path(const Call& call) {
  return app::board_of(call.caller(), app::find_contest(call.caller(), call.parts[0]),
                       board_choice(call));
}

Response download_board_csv(Call& call) {
  const auto board = board_in_path(call);
  return download(board->contest().name + ".csv", "text/csv; charset=utf-8",
                  csv_download(board_csv(*board)));
}

Response download_board_page(Call& call) {
  const auto board = board_in_path(call);
  return download(board->contest().name + ".html", "text/html; charset=utf-8",
                  board_page(*board, call.request().arrived_at));
}

/// Equal for rows that share a rank.
std::string tie_key(Rules rules, const BoardRow& row) {
  if (rules == Rules::ioi) return fmt::format("{}", row.score);
  return fmt::format("{}", fmt::join(row.icpc_order(), " "));
}

Response show_reveal(Call& call) {
  const Reveal reveal = app::reveal_of(call.caller(), judged_contest(call).contest.id);
  const Contest& contest = reveal.frozen.contest();
  Json plan{{"keys", Json::array()}, {"steps", Json::array()}};
  for (const BoardRow& row : reveal.frozen.rows)
    plan["keys"].push_back(tie_key(contest.rules, row));
  for (const auto& [from, to, problem, row] : reveal.steps) {
    Json& step = plan["steps"].emplace_back(Json{{"from", from}, {"to", to}});
    if (!problem) continue;
    step["change"] = {{"problem", *problem},
                      {"cell", cell_markup(contest.rules, row.cells[*problem])},
                      {"totals", totals_markup(contest.rules, row)},
                      {"key", tie_key(contest.rules, row)}};
  }
  return page(call, "reveal", "Reveal · " + contest.title,
              {{"title", contest.title},
               {"url", actions::contest_url(contest)},
               {"board", board_view(reveal.frozen, reveal.frozen.rows)},
               {"plan", json_line(plan)},
               {"frozen", contest.frozen_from().has_value()},
               {"running", contest.phase_at(call.request().arrived_at) != Phase::over},
               {"unjudged", reveal.unjudged > 0 ? counted(reveal.unjudged, "submission") : ""}});
}

Json season_view(const Call& call, const Season& season) {
  Json view{{"note", season_note(season, call.request().arrived_at)},
            {"csv", fmt::format("/season?{}&csv", call.request().query())}};
  for (const auto& board : season.boards) {
    view["columns"].push_back({{"title", board->contest().title},
                               {"url", actions::contest_url(board->contest()) + "/scoreboard"}});
  }
  for (const SeasonRow& row : season.rows) {
    Json line{{"rank", row.rank}, {"team", row.team}, {"total", format_points(row.total)}};
    for (const std::optional<SeasonResult>& result : row.results) {
      line["results"].push_back({{"points", result ? format_score(result->points) : ""},
                                 {"place", result ? result->rank : 0},
                                 {"counts", result && result->counts}});
    }
    view["rows"].push_back(std::move(line));
  }
  return view;
}

Response show_season(Call& call) {
  Json view{{"best", call.query["best"]}};
  std::vector<std::string> names;
  const std::vector<Participation> parts = app::visible_contests(call.caller());
  for (const Participation& part : parts) {
    const bool chosen = call.query.has("contest:" + part.contest.name);
    view["choices"].push_back(
        {{"name", part.contest.name}, {"title", part.contest.title}, {"chosen", chosen}});
    if (chosen) names.insert(names.begin(), part.contest.name);
  }
  if (call.request().query().empty()) return page(call, "season", "Season", std::move(view));
  try {
    const Season season = app::season_of(call.caller(), names, call.query["best"]);
    if (call.query.has("csv")) {
      return download("season.csv", "text/csv; charset=utf-8", csv_download(season_csv(season)));
    }
    view["season"] = season_view(call, season);
    return page(call, "season", "Season", std::move(view));
  } catch (const InputError& error) {
    const Refusal refusal = refusal_for(call, error);
    view["error"] = as_sentence(refusal.message);
    return page(call, "season", "Season", std::move(view), refusal.status);
  }
}

}  // namespace

Routes contest_standings_routes() {
  return {{"GET", "/contests/{}/scoreboard", Audience::user, show_contest_board},
          {"GET", "/contests/{}/scoreboard.csv", Audience::user, download_board_csv},
          {"GET", "/contests/{}/scoreboard.html", Audience::user, download_board_page},
          {"GET", "/contests/{}/reveal", Audience::user, show_reveal},
          {"GET", "/season", Audience::user, show_season}};
}

}  // namespace grader::web
