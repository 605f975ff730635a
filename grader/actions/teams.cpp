#include "app/contests/teams.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "actions/arguments.hpp"
#include "actions/subjects.hpp"
#include "app/contests/boards.hpp"
#include "app/contests/contests.hpp"
#include "app/people/accounts.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "report/contest_json.hpp"

namespace grader::actions {
namespace {

Result join_list(const Caller& caller, const Contest& contest, const lms::TeamList& list,
                 bool create, bool dry_run) {
  const app::Joined joined =
      app::join_contest(caller, contest.id, list.teams,
                        create ? app::NewAccounts::made : app::NewAccounts::refused, dry_run);
  std::vector<std::string> notes = list.notes;
  if (std::ranges::count(joined.teams, Team::Kind::guest, &Team::kind) > 0) {
    notes.emplace_back(
        "The contest is over, so new teams are guests: they can race virtually or upsolve, and the "
        "results stand.");
  }
  Result result{.value = {{"notes", notes}, {"dry_run", dry_run}},
                .tables = {teams_table(caller, contest, joined.teams)}};
  if (dry_run) notes.emplace_back("Nothing was changed.");
  result.hint = join(notes, "\n");
  for (const Team& team : joined.teams)
    result.value["items"].push_back(team_json(contest, team, joined.passwords));
  if (joined.passwords.empty()) return result;
  Table& passwords = result.tables.emplace_back(
      Table{{{"New account"}, {dry_run ? "" : "Password, shown only now"}}});
  for (const auto& [user, password] : joined.passwords) passwords.rows.push_back({user, password});
  return result;
}

Result join_teams(const Caller& caller, const Participation& part,
                  const std::vector<std::string>& users, const std::string& name, bool create) {
  const lms::Entrants entrants{users, name.empty() ? std::nullopt : std::optional(name)};
  return join_list(caller, part.contest, {{entrants}}, create, false);
}

/// A team of the contest in the address. A form gives its id, and others its name.
Argument<TeamId> team_argument() {
  return {{{"team", "TEAM", "Its name, or that of someone who competes alone", {}, true}},
          [](const Caller& caller, const Values& values) {
            if (const auto id = values.find("team_id"))
              return TeamId{whole_number(*id).value_or(0)};
            const EventId event = app::find_contest(caller, values["{contest}"]).contest.id;
            return app::team_named(caller, event, values.required("team")).id;
          }};
}

Result team_result(const Contest& contest, const Team& team, const std::string& news) {
  return {team_json(contest, team), news, contest_url(contest) + "/teams"};
}

Result extend_jury(const Caller& caller, const Participation& part,
                   const std::vector<std::string>& users) {
  std::vector<PersonId> people(users.size());
  std::ranges::transform(users, people.begin(),
                         [&](const std::string& name) { return app::person_named(caller, name); });
  Json jury = jury_json(part.contest, app::add_jurors(caller, part.contest.id, people));
  const std::vector<std::string> names = jury["jury"];
  return {
      std::move(jury),
      fmt::format("The jury is {}the admins.", names.empty() ? "" : join(names, ", ") + " and "),
      contest_url(part.contest) + "/teams"};
}

}  // namespace

Values team_values(const Team& team) {
  return {{{"name", team.name}}};
}

Json jury_json(const Contest& contest, const std::vector<TeamMember>& jurors) {
  return {{"contest", contest.name}, {"jury", Team{.members = jurors}.users()}};
}

Table teams_table(const Caller& caller, const Contest& contest, const std::vector<Team>& teams) {
  Table table{{{"Team"}, {"Kind"}, {"Members"}, {"Ends"}}};
  for (const Team& team : teams) {
    table.rows.push_back({team.name, std::string(kind_name_of(team)), join(team.users(), ", "),
                          format_local(end_for(contest, team), caller.config().time_zone)});
  }
  return table;
}

Actions team_actions() {
  const auto judged = contest_argument();
  const auto seen = contest_argument(false);
  const auto create = flag({"create", "--create", "Make the accounts that do not exist"});
  return {
      declare({"joinContest", "contest join", "/contests/{contest}/teams",
               "Put users in a contest, each alone or all as one team", "Teams"},
              join_teams, judged, lines({"users", "USER", "Accounts' names", {}, true}),
              text({"team", "--team NAME", "The team that they all join"}), create),
      declare(
          {"enrollTeams", "", "/contests/{contest}/enroll", "Put a list of teams in a contest",
           "Teams"},
          [](const Caller& caller, const Participation& part, const std::string& list,
             const std::string& encoding, bool makes_accounts, bool dry_run) {
            return join_list(caller, part.contest, lms::read_team_list(list, encoding),
                             makes_accounts, dry_run);
          },
          judged,
          text({"list", "", "CSV, or a line such as \"Rooks: ada, bob\" for each team", {}, true}),
          text({"encoding", "", "", {}, false, false}), create,
          flag({"dry_run", "", "Only show what would be done"})),
      declare(
          {.name = "renameTeam",
           .command = "contest rename",
           .route = "/contests/{contest}/rename",
           .summary = "Give a team another name",
           .answer = "Team",
           .present =
               [=](const Caller& caller, const Values& values) {
                 const auto record = app::record_of(caller, judged.read(caller, values));
                 const Team* team = record->find_team(team_argument().read(caller, values));
                 return team == nullptr ? Values() : team_values(*team);
               }},
          [](const Caller& caller, const Participation& part, TeamId id, const std::string& name) {
            const Team team = app::rename_team(caller, part.contest.id, id, name);
            return team_result(part.contest, team,
                               fmt::format("The team is now called {}.", team.name));
          },
          judged, team_argument(), text({"name", "NAME", "Its new name", {}, true})),
      declare(
          {.name = "disqualify",
           .command = "contest disqualify",
           .route = "/contests/{contest}/disqualify",
           .summary = "Take a team's place in the standings away",
           .answer = "Team",
           .previews = true},
          [](const Caller& caller, const Participation& part, TeamId id, bool disqualified) {
            const Team team = app::set_disqualified(caller, part.contest.id, id, disqualified);
            return team_result(
                part.contest, team,
                team.name + (disqualified ? " is disqualified." : " is no longer disqualified."));
          },
          judged, team_argument(),
          flag({"disqualified", "--undo", "Give it back", Type::negated_flag})),
      declare(
          {.name = "enterContest",
           .route = "/contests/{contest}/enter",
           .summary = "Join an open contest alone",
           .answer = "Team",
           .is_quick = true},
          [](const Caller& caller, const Participation& part) {
            return Result{team_json(part.contest, app::enter_contest(caller, part.contest.id)),
                          "You have joined.", contest_url(part.contest)};
          },
          seen),
      declare(
          {"leaveContest", "contest leave", "/contests/{contest}/leave",
           "Take a user out of a team or the jury", "Leaver"},
          [](const Caller& caller, const Participation& part, PersonId who) {
            const Contest& contest = part.contest;
            const User user = app::leave_contest(caller, contest.id, who);
            const bool stays = app::capabilities(caller, contest.ref()).see_work;
            return Result{{{"contest", contest.name}, {"user", user.name}},
                          fmt::format("{} is out of {}.", user.name, contest.name),
                          stays ? contest_url(contest) + "/teams" : "/contests"};
          },
          judged, person({"user", "USER", "An account's name"})),
      declare({"addJurors", "contest jury", "/contests/{contest}/jury",
               "List the jury, or add to it", "Jury"},
              extend_jury, judged, lines({"users", "USER", "They then run it as an admin can"})),
      declare(
          {.name = "startVirtual",
           .command = "contest start",
           .route = "/contests/{contest}/start",
           .summary = "Start a past contest on the clock of a user and their team",
           .answer = "Team",
           .is_quick = true},
          [](const Caller& caller, const Participation& part,
             const std::optional<std::string>& user, std::optional<Timestamp> at) {
            if (!user && caller.actor.is_operator)
              throw InputError("name the USER whose clock starts");
            if (user) app::as_jury(part);
            const auto who = user ? std::optional(app::person_named(caller, *user)) : std::nullopt;
            const auto [contest, team] = app::start_virtual(caller, part.contest.id, who, at);
            return Result{team_json(contest, team),
                          "Your clock is running.",
                          contest_url(contest),
                          {teams_table(caller, contest, {team})}};
          },
          seen, optional_text({"user", "USER", "Whom the jury starts"}),
          instant({"at", "--at TIME", "When they start, if not now"}, "the start")),
  };
}

}  // namespace grader::actions
