#include <nlohmann/json.hpp>

#include "app/submissions/scores.hpp"
#include "cli/command.hpp"
#include "report/csv.hpp"
#include "report/standings.hpp"

namespace grader {
namespace {

struct ScoreboardOptions {
  std::optional<std::string> problem;
  bool everyone = false;
  bool csv = false;
};

ExitCode show_scoreboard(Context& context, const ScoreboardOptions& options) {
  require_one_format(context, options.csv);
  const app::Scoreboard board = app::grades(context.caller(), {.problem = options.problem,
                                                               .scored_problems_only = true,
                                                               .every_student = options.everyone});
  for (const std::string& id : board.removed) print_note(removed_problem_note(id));
  const Standings& standings = board.standings;
  if (context.json()) {
    for (const Standing& row : standings.rows) print_json(standing_json(standings, row));
  } else if (options.csv) {
    print(csv_download(standings_csv(standings)));
  } else if (standings.rows.empty()) {
    print_note("No scores yet.");
  } else {
    print(standings_text(standings, context.style().colour));
  }
  return ExitCode::done;
}

}  // namespace

Command scoreboard_command() {
  const auto options = std::make_shared<ScoreboardOptions>();
  return {.name = "scoreboard",
          .summary = "Rank users by their best scores in practice",
          .examples = R"(
grader scoreboard
grader scoreboard --all --csv > scores.csv)",
          .details =
              "A score of 100 earns a problem's points. Late and struck work does not count.\n"
              "A contest's board is `grader contest scoreboard`.",
          .parameters = {{"--problem", &options->problem, "Count this problem alone", "P"},
                         {"--all", &options->everyone, "Also list students who have no score"},
                         {"--csv", &options->csv, "Print CSV for a spreadsheet"}},
          .run = [options](Context& context) { return show_scoreboard(context, *options); }};
}

}  // namespace grader
