#include <algorithm>
#include <iterator>
#include <memory>
#include <string>
#include <vector>

#include "actions/action.hpp"
#include "actions/subjects.hpp"
#include "app/caller.hpp"
#include "app/contests/boards.hpp"
#include "app/contests/clics/importing.hpp"
#include "app/contests/contests.hpp"
#include "base/files.hpp"
#include "cli/command.hpp"
#include "cli/full/rejudge_preview.hpp"
#include "cli/full/subcommands.hpp"
#include "contest/record.hpp"
#include "lms/sheet.hpp"
#include "report/contest_json.hpp"

namespace grader {
namespace {

struct ContestOptions {
  std::string name;
  std::string path;
  std::string encoding;
  bool create = false;
  bool dry_run = false;
  bool apply = false;
  bool discard = false;
};

void contest_list(Context& context, const ContestOptions& /*options*/) {
  const app::Caller caller = context.caller();
  std::vector<Contest> contests;
  for (const Participation& part : app::visible_contests(caller)) {
    contests.push_back(part.contest);
    if (context.json()) print_json(contest_json(part.contest, caller.arrived_at));
  }
  const auto [columns, rows] = actions::contests_table(caller, contests);
  print_table(context, columns, rows, "No contests yet; `grader contest add` makes one.");
}

void contest_import(Context& context, const ContestOptions& options) {
  const app::ImportedContest made =
      app::import_contest(context.caller(), options.path, options.name);
  if (context.json()) return print_json(app::imported_json(made, context.caller().arrived_at));
  print(made.summary() + '\n');
  for (const std::string& note : made.notes) print(fmt::format("  {}\n", note));
}

std::shared_ptr<const ContestRecord> named_record(Context& context, const ContestOptions& options) {
  return app::record_of(context.caller(), app::find_contest(context.caller(), options.name));
}

void contest_teams(Context& context, const ContestOptions& options) {
  const auto record = named_record(context, options);
  for (const Team& team : record->teams) {
    if (!context.json()) break;
    nlohmann::json object = team_json(record->contest, team);
    if (team.kind != Team::Kind::ghost) object["best"] = best_groups_json(*record, team.id);
    print_json(object);
  }
  const auto [columns, rows] =
      actions::teams_table(context.caller(), record->contest, record->teams);
  print_table(context, columns, rows, "No teams yet; `grader contest join` adds them.");
}

void contest_enroll(Context& context, const ContestOptions& options) {
  const std::string list = read_user_file(options.path, lms::sheet_limit);
  run_action(context, actions::action_named("enrollTeams"),
             {{{"{contest}", options.name},
               {"list", list},
               {"encoding", options.encoding},
               {"create", options.create ? "true" : "false"},
               {"dry_run", options.dry_run ? "true" : "false"}}});
}

void contest_clarifications(Context& context, const ContestOptions& options) {
  const auto record = named_record(context, options);
  for (const Clarification& one : record->clarifications) {
    context.json() ? print_json(clarification_json(*record, one))
                   : print(actions::clarification_text(*record, one) + '\n');
  }
  if (record->clarifications.empty() && !context.json()) print_note("There are none.");
}

void contest_rejudge(Context& context, const ContestOptions& options) {
  if (options.apply && options.discard) throw InputError("choose one of --apply and --discard");
  if (!options.apply && !options.discard) {
    return print_rejudge_preview(context,
                                 app::find_contest(context.caller(), options.name).contest.ref());
  }
  run_action(context, actions::action_named(options.apply ? "applyRejudge" : "discardRejudge"),
             {{{"{contest}", options.name}}});
}

}  // namespace

Command contest_command() {
  const auto options = std::make_shared<ContestOptions>();
  const Parameter name{"CONTEST", &options->name, "Its name", "", true};
  std::vector<Command> others{
      subcommand(options, "list", "List the contests", {}, contest_list),
      subcommand(options, "teams", "List the teams", {name}, contest_teams),
      subcommand(options, "enroll", "Put a list of teams in a contest",
                 {name,
                  {"LIST", &options->path,
                   "CSV from a spreadsheet, or lines such as \"Rooks: ada, bob\"", "", true},
                  {"--create", &options->create, "Make the accounts that do not exist"},
                  {"--dry-run", &options->dry_run, "Only show what would be done"},
                  {"--encoding", &options->encoding, "Such as windows-1250 or macintosh", "E"}},
                 contest_enroll),
      subcommand(options, "clarifications", "List the questions and announcements", {name},
                 contest_clarifications),
      subcommand(options, "rejudge", "Show, apply or discard what `grader rejudge` has previewed",
                 {name,
                  {"--apply", &options->apply, "Make the new results count"},
                  {"--discard", &options->discard, "Keep the old ones"}},
                 contest_rejudge),
      subcommand(options, "import", "Take in another judge's contest, with its teams as ghosts",
                 {{"PATH", &options->path, "A CLICS contest package or event feed", "", true},
                  {"--id", &options->name, "Its name here, if not its own", "CONTEST"}},
                 contest_import)};
  std::ranges::move(standings_subcommands(), std::back_inserter(others));
  return {.name = "contest",
          .summary = "Run contests, and race the teams of past ones",
          .examples = R"(
grader contest add spring PROBLEM --start 2027-03-01T10:00 --duration 5h
grader contest join spring ada bob --team Rooks
grader contest scoreboard spring
grader contest enroll spring teams.csv --create
grader contest list
grader contest set spring --freeze 1h
grader contest teams spring
grader contest rename spring Rooks Ravens
grader contest leave spring ada
grader contest jury spring tess
grader contest clarifications spring
grader contest answer spring 3 "Yes, N may be 1." --all
grader contest announce spring "One hour is left."
grader contest ask spring ada "May N be 1?"
grader contest read spring ada
grader contest extend spring --by 15m
grader contest rejudge spring
grader contest disqualify spring Rooks
grader contest thaw spring
grader contest feed spring > event-feed.ndjson
grader contest season autumn spring
grader contest import finals.zip --id finals
grader contest link finals A PROBLEM
grader contest start finals ada
grader contest remove spring)",
          .subcommands = with_actions("contest", others)};
}

}  // namespace grader
