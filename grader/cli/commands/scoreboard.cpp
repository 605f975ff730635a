#include "store/scoreboard.hpp"

#include <set>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "cli/command.hpp"
#include "report/csv.hpp"
#include "report/standings.hpp"
#include "store/accounts.hpp"

namespace grader {
namespace {

struct ScoreboardOptions {
  std::optional<std::string> problem;
  bool everyone = false;
  bool csv = false;
};

/// Those that someone has a score on. One that cannot be read has no known worth, so it is an error
/// and not a column silently missing from the grades.
std::vector<StandingsProblem> scored_problems(Catalog& catalog,
                                              const std::vector<UserScores>& scores) {
  std::set<std::string> ids;
  for (const UserScores& user : scores) {
    for (const BestScore& best : user.best) ids.insert(best.problem);
  }
  std::vector<StandingsProblem> problems;
  for (const std::string& id : ids) {
    try {
      problems.push_back({id, catalog.problem(id)->points});
    } catch (const NotFound&) {
      print_note(fmt::format("The problem {} has been removed, so its scores do not count.", id));
    }
  }
  return problems;
}

ExitCode show_scoreboard(Context& context, const ScoreboardOptions& options) {
  if (options.csv && context.json()) throw InputError("choose one of --csv and --json");
  std::vector<UserScores> scores = load_scoreboard(context.database());
  std::vector<StandingsProblem> problems;
  if (options.problem) {
    const auto problem = context.catalog().problem(*options.problem);
    problems.push_back({problem->id, problem->points});
  } else {
    problems = scored_problems(context.catalog(), scores);
  }
  if (options.everyone) scores = with_everyone(scores, problems, list_users(context.database()));

  const Standings standings = make_standings(std::move(problems), std::move(scores));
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
          .summary = "Rank users by their best scores",
          .details =
              "A score of 100 earns a problem's points. Late and struck submissions do not "
              "count.\n\nExample:\n  grader scoreboard --all --csv > grades.csv",
          .parameters = {{"--problem", &options->problem, "Count this problem alone", "P"},
                         {"--all", &options->everyone, "Also list students who have no score"},
                         {"--csv", &options->csv, "Print CSV for a spreadsheet"}},
          .run = [options](Context& context) { return show_scoreboard(context, *options); }};
}

}  // namespace grader
