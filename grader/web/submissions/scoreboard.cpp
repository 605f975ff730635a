
#include <nlohmann/json.hpp>

#include "app/submissions/scores.hpp"
#include "base/text.hpp"
#include "report/csv.hpp"
#include "report/standings.hpp"
#include "report/style.hpp"
#include "web/pages/paging.hpp"
#include "web/pages/views.hpp"
#include "web/responses.hpp"
#include "web/route.hpp"

namespace grader::web {
namespace {

/// Markup rather than a template's loop: a hundred problems make ten thousand cells.
std::string standing_markup(const Call& call, const Standing& row) {
  const bool own = row.person == call.person();
  std::string markup =
      fmt::format(R"(<tr{}><td class="number">{}<th scope="row">{}<td class="number"><b>{}</b>)",
                  own ? R"( class="own")" : "", row.rank, escape_html(row.user),
                  format_points(row.total, row.max_total));
  for (const std::optional<BestScore>& cell : row.cells) {
    markup += R"(<td class="cell">)";
    if (!cell) continue;
    const std::string link =
        own || call.is_admin() ? fmt::format(R"( href="/submissions/{}")", cell->submission) : "";
    markup += fmt::format(R"(<a class="verdict {}"{}>{}</a>)", score_class(cell->score), link,
                          format_points(cell->points, cell->max_points));
  }
  return markup;
}

Response show_scoreboard(Call& call) {
  const RowRange shown{call.query_number("after").value_or(0), 100};
  app::Scoreboard board = app::scoreboard(call.caller(), {.with_cells = shown});
  Standings& standings = board.standings;
  if (shown.first > 0 && shown.first >= std::ssize(standings.rows)) return redirect("/scoreboard");
  const std::string_view query = call.request().query();
  const Pager columns{
      .path = "/scoreboard", .query = query, .size = 25, .parameter = "column", .noun = "Problems"};
  Json view{{"pager", Pager{"/scoreboard", query, shown.count}.keep_page(standings.rows)},
            {"columns", columns.keep_page(standings.problems)}};
  for (Standing& row : standings.rows) columns.keep_page(row.cells);
  for (const EventProblem& problem : standings.problems) {
    view["problems"].push_back(
        {{"url", problem_url(problem.id)}, {"title", board.titles[problem.id]}});
  }
  for (const std::string& id : board.removed) view["notes"].push_back(removed_problem_note(id));
  if (!board.unreadable.empty()) {
    view["notes"].push_back(fmt::format("The totals lack {} that an admin must mend.",
                                        counted(board.unreadable.size(), "problem")));
  }
  std::string rows;
  for (const Standing& row : standings.rows) rows += standing_markup(call, row);
  view["rows"] = rows;
  return page(call, "scoreboard", "Scoreboard", std::move(view));
}

/// The file also lists students who submitted nothing.
Response download_grades(Call& call) {
  const Standings standings = app::grades(call.caller(), {.every_student = true}).standings;
  return download("grades.csv", "text/csv; charset=utf-8", csv_download(standings_csv(standings)));
}

}  // namespace

Routes scoreboard_routes() {
  return {{"GET", "/scoreboard", Audience::user, show_scoreboard},
          {"GET", "/admin/grades.csv", Audience::admin, download_grades, &ThreadPools::admin}};
}

}  // namespace grader::web
