#include "app/contests/teams.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <map>
#include <utility>

#include "app/audit.hpp"
#include "app/contests/admission.hpp"
#include "app/contests/boards.hpp"
#include "app/contests/contests.hpp"
#include "app/people/accounts.hpp"
#include "app/permissions.hpp"
#include "app/previews.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "store/passwords.hpp"
#include "store/submissions.hpp"
#include "store/teams.hpp"
#include "store/user_name.hpp"

namespace grader::app {
namespace {

constexpr std::size_t most_entrants = 5000;

void require_unplaced(const Participation& part, const User& user) {
  if (part.team) {
    throw InputError("{} is in {} already, {}", user.name, part.contest.name,
                     part.team->alone ? "alone" : "in the team " + part.team->name);
  }
  if (part.jury) throw InputError("{} is on the jury of {}", user.name, part.contest.name);
}

/// Teams that join a past contest are guests, unless it has no results yet and is being entered
/// after the fact.
Team::Kind kind_on_joining(const Caller& caller, const Contest& contest) {
  if (caller.arrived_at < contest.end()) return Team::Kind::contestant;
  const auto record = record_of(caller, {contest});
  const bool has_results = std::ranges::any_of(
      record->attempts, [&](const ContestAttempt& attempt) { return record->counts(attempt); });
  return has_results ? Team::Kind::guest : Team::Kind::contestant;
}

std::string team_name_key(const std::string& typed) {
  std::string key = user_name_key(typed);
  if (key.empty()) throw InputError("a team's name must have 1 to 100 characters, on one line");
  return key;
}

/// Puts people into the teams of one contest, inside a transaction.
class Registration {
 public:
  Registration(const Caller& caller, Contest contest)
      : caller_(caller), contest_(std::move(contest)), kind_(kind_on_joining(caller, contest_)) {
    for (Team& team : list_teams(caller.database(), contest_.id)) {
      by_name_.emplace(user_name_key(team.name), std::move(team));
    }
  }

  Team join_alone(const User& user) {
    const Participation part = part_of(caller_, contest_, user);
    Team& team = by_name_[user_name_key(user.name)];
    if (part.team && part.team->alone) return team;
    require_unplaced(part, user);
    if (team.id != TeamId{}) {
      throw InputError("{} has a team called {}, so that user cannot compete alone under the name",
                       contest_.name, team.name);
    }
    require_no_jury_work(caller_, contest_, user);
    return team = add_alone(caller_, contest_, user, kind_);
  }

  Team join_team(const std::string& name, const std::vector<User>& users) {
    Team& team = team_named(name);
    for (const User& user : users) {
      if (std::ranges::count(team.members, user.id, &TeamMember::id) > 0) continue;
      require_unplaced(part_of(caller_, contest_, user), user);
      require_no_jury_work(caller_, contest_, user);
      add_event_member(caller_.database(), contest_.id, user.id, team.id);
      team.members.push_back({user.id, user.name});
    }
    return team;
  }

 private:
  Team& team_named(const std::string& typed) {
    Team& team = by_name_[team_name_key(typed)];
    if (team.alone) throw InputError("{} competes alone; give the team another name", team.name);
    if (team.kind == Team::Kind::ghost && has_ghost_attempts(caller_.database(), team.id)) {
      throw InputError("{} is a ghost of {}; give the team another name", team.name, contest_.name);
    }
    if (team.id == TeamId{}) team = {.name = checked_user_name(typed), .kind = kind_};
    if (team.kind == Team::Kind::ghost) team.kind = Team::Kind::contestant;
    team.id = save_team(caller_.database(), contest_.id, team);
    return team;
  }

  const Caller& caller_;
  Contest contest_;
  Team::Kind kind_;
  std::map<std::string, Team> by_name_;
};

void make_missing_accounts(const Caller& caller, const lms::Entrants& entrants, Joined& joined,
                           bool dry_run) {
  require_admin(caller.actor);
  for (const std::string& name : entrants.users) {
    if (find_user(caller.database(), name)) continue;
    const GeneratedPassword password = dry_run ? GeneratedPassword() : generate_password();
    const User user = add_user(caller.database(), {name, password.hash});
    joined.passwords[user.name] = password.text;
  }
}

std::string team_in_words(const Team& team) {
  return team.alone ? team.name : fmt::format("{} ({})", team.name, join(team.users(), ", "));
}

Team team_in(const Caller& caller, const Contest& contest, TeamId id) {
  const std::vector<Team> teams = list_teams(caller.database(), contest.id);
  const auto team = std::ranges::find(teams, id, &Team::id);
  if (team == teams.end()) throw NotFound("{} has no such team", contest.name);
  return *team;
}

/// Undoes the transaction of a dry run.
struct JoiningUndone : std::exception {};

}  // namespace

Joined join_contest(const Caller& caller, EventId event, const std::vector<lms::Entrants>& entrants,
                    NewAccounts accounts, bool dry_run) {
  const Contest contest = find_contest_as_jury(caller, event).contest;
  std::size_t count = 0;
  for (const lms::Entrants& some : entrants) count += some.users.size();
  if (count == 0) throw InputError("name at least one user");
  if (count > most_entrants) throw TooLarge("at most {} people can join at once", most_entrants);

  Joined joined;
  const auto join_all = [&] {
    for (const lms::Entrants& some : entrants) {
      if (accounts == NewAccounts::made) make_missing_accounts(caller, some, joined, dry_run);
    }
    Registration registration(caller, contest);
    for (const auto& [names, team] : entrants) {
      std::vector<User> users;
      users.reserve(names.size());
      for (const std::string& user : names)
        users.push_back(load_user(caller.database(), person_named(caller, user)));
      if (team) {
        if (users.empty()) throw InputError("the team {} has nobody in it", preview(*team, 100));
        joined.teams.push_back(registration.join_team(*team, users));
        continue;
      }
      for (const User& user : users) joined.teams.push_back(registration.join_alone(user));
    }
    if (dry_run) throw JoiningUndone();
    for (const auto& [user, password] : joined.passwords)
      audit(caller, "user.add", "added the user " + user);
    for (const Team& team : joined.teams) {
      audit(caller, "contest.join", fmt::format("put {} in {}", team_in_words(team), contest.name));
    }
  };
  try {
    atomically(caller, join_all);
  } catch (const JoiningUndone&) {
    return joined;
  }
  return joined;
}

Team enter_contest(const Caller& caller, EventId event) {
  const User& user = require_user(caller.actor);
  Team team;
  atomically(caller, [&] {
    const Participation part = part_of(caller, find_contest(caller, event).contest, user);
    if (!part.team) require_unplaced(part, user);
    team = part.team ? *part.team
                     : add_alone(caller, part.contest, user,
                                 kind_on_entering(part.contest, caller.arrived_at));
  });
  return team;
}

User leave_contest(const Caller& caller, EventId event, PersonId person) {
  const Contest contest = find_contest_as_jury(caller, event).contest;
  User account = load_user(caller.database(), person);
  atomically(caller, [&] {
    const Participation part = part_of(caller, contest, account);
    if (!part.team && !part.jury) throw NotFound("{} is not in {}", account.name, contest.name);
    const auto work = list_submissions(caller.database(), {.author = person, .event = contest.id});
    if (part.team && !std::ranges::all_of(work, &Report::struck)) {
      throw InputError("{} has submitted to {}; strike those submissions first", account.name,
                       contest.name);
    }
    remove_event_member(caller.database(), contest.id, account.id);
    audit(caller, "contest.leave", fmt::format("took {} out of {}", account.name, contest.name));
  });
  return account;
}

std::vector<TeamMember> add_jurors(const Caller& caller, EventId event,
                                   const std::vector<PersonId>& people) {
  atomically(caller, [&] {
    const Contest contest = find_contest_as_jury(caller, event).contest;
    for (const PersonId person : people) {
      const User account = load_user(caller.database(), person);
      const Participation part = part_of(caller, contest, account);
      if (part.jury) continue;
      require_unplaced(part, account);
      add_event_member(caller.database(), contest.id, account.id, std::nullopt);
      audit(caller, "contest.jury",
            fmt::format("put {} on the jury of {}", account.name, contest.name));
    }
  });
  return jurors_of(caller, event);
}

std::vector<TeamMember> jurors_of(const Caller& caller, EventId event) {
  return list_jurors(caller.database(), find_contest_as_jury(caller, event).contest.id);
}

Team team_named(const Caller& caller, EventId event, const std::string& name) {
  const Contest contest = find_contest_as_jury(caller, event).contest;
  std::vector<std::string> names;
  std::vector<Team> found;
  for (Team& team : list_teams(caller.database(), contest.id)) {
    names.push_back(team.name);
    if (user_name_key(team.name) == user_name_key(name)) found.push_back(std::move(team));
  }
  if (found.size() == 1) return std::move(found.front());
  if (!found.empty()) {
    throw InputError("a team and a user of {} are both called {}; rename the user", contest.name,
                     found.front().name);
  }
  throw NotFound("{} has no team \"{}\"{}", contest.name, preview(name, 100),
                 suggestion(name, names));
}

Team rename_team(const Caller& caller, EventId event, TeamId team, const std::string& name) {
  Team found;
  atomically(caller, [&] {
    const Contest contest = find_contest_as_jury(caller, event).contest;
    found = team_in(caller, contest, team);
    if (found.alone) throw InputError("{} competes alone, under their account's name", found.name);
    const std::string key = team_name_key(name);
    for (const Team& other : list_teams(caller.database(), event)) {
      if (other.id != team && user_name_key(other.name) == key)
        throw InputError("{} has a team called {} already", contest.name, other.name);
    }
    const std::string old = std::exchange(found.name, checked_user_name(name));
    save_team(caller.database(), event, found);
    audit(caller, "contest.rename",
          fmt::format("renamed the team {} of {} to {}", old, contest.name, found.name));
  });
  return found;
}

Team set_disqualified(const Caller& caller, EventId event, TeamId team, bool disqualified) {
  const Contest contest = find_contest_as_jury(caller, event).contest;
  Team found;
  previewed(caller, {{contest.ref()}}, [&] {
    found = team_in(caller, contest, team);
    if (std::exchange(found.disqualified, disqualified) == disqualified) return;
    save_team(caller.database(), event, found);
    audit(caller, "contest.disqualify",
          fmt::format("{} {} in {}", disqualified ? "disqualified" : "reinstated", found.name,
                      contest.name));
  });
  return found;
}

Team extend_team(const Caller& caller, EventId event, TeamId team, Duration span) {
  const auto more = std::chrono::duration_cast<ContestTime>(span);
  const Contest contest = find_contest_as_jury(caller, event).contest;
  Team found;
  previewed(caller, {{contest.ref()}}, [&] {
    found = team_in(caller, contest, team);
    found.extension += more;
    if (found.extension < ContestTime::zero()) {
      throw InputError("{} cannot have less time than the others", found.name);
    }
    save_team(caller.database(), contest.id, found);
    admit_guests(caller, contest);
    found = team_in(caller, contest, team);
    audit(caller, "contest.extend",
          fmt::format("gave {} {} more than the others in {}", found.name,
                      format_span(found.extension), contest.name));
  });
  return found;
}

VirtualStart start_virtual(const Caller& caller, EventId event, std::optional<PersonId> person,
                           std::optional<Timestamp> at) {
  VirtualStart started;
  atomically(caller, [&] {
    const Contest contest =
        (person || at ? find_contest_as_jury(caller, event) : find_contest(caller, event)).contest;
    const User account =
        person ? load_user(caller.database(), *person) : require_user(caller.actor);
    const Timestamp start = at.value_or(caller.arrived_at);
    const Participation part = part_of(caller, contest, account);
    const std::string objection = objection_to_virtual({caller.backend, caller.actor, start}, part);
    if (!objection.empty()) throw InputError("{}", objection);
    if (!part.team) require_unplaced(part, account);
    Team team = part.team ? *part.team : add_alone(caller, contest, account, Team::Kind::guest);
    team.virtual_start = start;
    save_team(caller.database(), contest.id, team);
    if (person || at) {
      audit(
          caller, "contest.start",
          fmt::format("started {} for {} at {}", contest.name, team.name, format_timestamp(start)));
    }
    started = {contest, team_in(caller, contest, team.id)};
  });
  return started;
}

}  // namespace grader::app
