#include "app/contests/contests.hpp"

#include <string>
#include <vector>

#include "actions/arguments.hpp"
#include "actions/clashes.hpp"
#include "actions/settings.hpp"
#include "actions/subjects.hpp"
#include "app/audit.hpp"
#include "app/contests/boards.hpp"
#include "app/contests/teams.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "report/contest_json.hpp"

namespace grader::actions {
namespace {

Result contest_result(const Caller& caller, const Contest& contest, std::string news,
                      const char* page) {
  return {contest_json(contest, caller.arrived_at), std::move(news), contest_url(contest) + page};
}

Result settings_result(const Caller& caller, const Contest& contest, std::string news,
                       const char* page) {
  Result result = contest_result(caller, contest, std::move(news), page);
  result.tables = {contests_table(caller, {contest})};
  const std::vector<std::string> exposed = app::exposed_problems(caller, contest);
  if (!exposed.empty()) {
    result.hint =
        fmt::format("Everyone can read {} already; `grader problem hide` keeps one secret.",
                    join(exposed, ", "));
  }
  return result;
}

Result extend_time(const Caller& caller, const Participation& part, Duration more,
                   const std::string& name) {
  const Contest& before = part.contest;
  if (trimmed(name).empty()) {
    const Contest contest = app::extend_contest(caller, before.id, more);
    return contest_result(
        caller, contest,
        fmt::format("{} now lasts {}, and ends at {}.", contest.name, format_span(contest.length),
                    format_local(contest.end(), caller.config().time_zone)),
        "/jury");
  }
  const Team team =
      app::extend_team(caller, before.id, app::team_named(caller, before.id, name).id, more);
  return {team_json(before, team),
          fmt::format("{} has {} more than the others.", team.name, format_span(team.extension)),
          contest_url(before) + "/jury",
          {teams_table(caller, before, {team})}};
}

/// Extensions add up, so two jurors who answer the same mishap must not both give theirs.
Result extend_time_once(const Caller& caller, const Participation& part, Duration more,
                        const std::string& name, const std::optional<std::string>& seen) {
  if (!seen) return extend_time(caller, part, more, name);
  Result result;
  app::atomically(caller, [&] {
    const auto record = app::record_of(caller, app::find_contest(caller, part.contest.id));
    require_seen(
        seen, time_given(*record),
        preview(time_given(*record), 300) + ". Extend it again if you want to add to that");
    result = extend_time(caller, part, more, name);
  });
  return result;
}

}  // namespace

std::string time_given(const ContestRecord& record) {
  std::string text = "the contest now lasts " + format_span(record.contest.length);
  for (const Team& team : record.teams) {
    if (team.extension > ContestTime::zero())
      text += fmt::format(", and {} has {} more", team.name, format_span(team.extension));
  }
  return text;
}

Table contests_table(const Caller& caller, const std::vector<Contest>& contests) {
  const Timestamp now = caller.arrived_at;
  Table table{
      {{"Contest"}, {"Rules"}, {"Start"}, {"Duration"}, {"Freeze"}, {"Phase"}, {"Problems"}}};
  for (const Contest& contest : contests) {
    const std::vector<std::string> problems =
        words_of(values_of(contest_settings(), contest)["problems"]);
    table.rows.push_back(
        {contest.name, std::string(name_of(contest.rules)),
         format_local(contest.start, caller.config().time_zone), format_span(contest.length),
         format_span(contest.freeze),
         fmt::format("{}{}", name_of(contest.phase_at(now)),
                     contest.is_frozen_at(now) ? ", frozen" : ""),
         problems.size() > 4 ? counted(problems.size(), "problem") : join(problems, " ")});
  }
  return table;
}

Actions contest_actions() {
  const auto judged = contest_argument();
  auto any = contest_argument(false);
  any.audience.clear();
  return {
      declare(
          {"addContest", "contest add", "/contests", "Make a contest", "Contest",
           "For teachers, who are then on its jury, and admins."},
          [](const Caller& caller, const std::string& name, const app::ContestEdit& edit) {
            const Contest made = app::add_contest(caller, name, edit);
            return made.open
                       ? settings_result(caller, made, "The contest is made.", "")
                       : settings_result(caller, made, "The contest is made. Now invite its teams.",
                                         "/teams");
          },
          text({"contest", "CONTEST", "A short name, such as spring", {}, true}),
          edit_of(contest_settings(), true)),
      declare(
          {.name = "changeContest",
           .command = "contest set",
           .route = "/contests/{contest}",
           .summary = "Change a contest",
           .answer = "Contest",
           .previews = true,
           .present =
               [=](const Caller& caller, const Values& values) {
                 return values_of(contest_settings(), judged.read(caller, values).contest);
               }},
          [](const Caller& caller, const Participation& part, const app::ContestEdit& edit) {
            return settings_result(caller, app::change_contest(caller, part.contest.id, edit),
                                   "Saved.", "");
          },
          judged, edit_of(contest_settings(), false)),
      declare(
          {"removeContest", "contest remove", "/contests/{contest}/remove",
           "Remove a contest that holds no submissions", "Contest"},
          [](const Caller& caller, const Participation& part) {
            return Result{
                contest_json(app::remove_contest(caller, part.contest.id), caller.arrived_at),
                part.contest.name + " is removed.", "/contests"};
          },
          any),
      declare(
          {.name = "linkProblem",
           .command = "contest link",
           .route = "/contests/{contest}/link",
           .summary = "Say which problem a label stands for",
           .answer = "Contest",
           .previews = true},
          [](const Caller& caller, const Participation& part, const std::string& label,
             const std::string& problem) {
            return contest_result(
                caller, app::link_problem(caller, part.contest.id, label, problem),
                fmt::format("In {}, {} is now {}.", part.contest.name, label, problem), "");
          },
          judged, text({"label", "LABEL", "Such as A", {}, true}),
          text({"problem", "PROBLEM", "One of this judge's", {}, true})),
      declare({.name = "extendContest",
               .command = "contest extend",
               .route = "/contests/{contest}/extend",
               .summary = "Give everyone, or one team, more time",
               .answer = "ContestOrTeam",
               .previews = true,
               .is_quick = true},
              extend_time_once, judged,
              span({"by", "--by SPAN", "Such as 15m; -15m takes it back"}, "the extension"),
              text({"team", "--team NAME", "Only this one"}), seen_state()),
      declare(
          {.name = "thaw",
           .command = "contest thaw",
           .route = "/contests/{contest}/thaw",
           .summary = "End the freeze",
           .answer = "Contest",
           .previews = true,
           .is_quick = true},
          [](const Caller& caller, const Participation& part, bool thawed) {
            const Contest contest = app::set_thawed(caller, part.contest.id, thawed);
            return contest_result(caller, contest,
                                  thawed
                                      ? fmt::format("Everyone now sees all of {}.", contest.name)
                                      : fmt::format("The freeze of {} holds again.", contest.name),
                                  "/scoreboard");
          },
          judged, flag({"thawed", "--undo", "Bring it back", Type::negated_flag})),
  };
}

}  // namespace grader::actions
