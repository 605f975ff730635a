#include "app/submissions/scores.hpp"

#include <algorithm>
#include <set>

#include "app/contests/restrictions.hpp"
#include "app/courses/confinement.hpp"
#include "app/permissions.hpp"
#include "dispatch/service.hpp"
#include "store/attempts.hpp"
#include "store/problem_settings.hpp"

namespace grader::app {
namespace {

Event practice_on(const std::vector<VisibleProblem>& problems) {
  Event practice;
  for (const VisibleProblem& entry : problems) {
    practice.problems.push_back({entry.problem->id, entry.problem->points, entry.window});
  }
  return practice;
}

std::vector<RankedPerson> ranked_people(Database& database, bool every_student) {
  std::vector<RankedPerson> people;
  for (User& user : list_users(database)) {
    const bool is_student = !user.admin && !user.disabled;
    people.push_back({user.id, std::move(user.name), every_student && is_student});
  }
  return people;
}

/// Admins alone see the work that was handed in for a class.
std::vector<Attempt> attempts_on_board(const Caller& caller) {
  const bool admin = is_admin(caller.actor);
  if (caller.backend.place() != Backend::Place::in_daemon)
    return admin ? load_improvements(caller.database()) : load_public_attempts(caller.database());
  Service& service = caller.backend.service();
  return (admin ? service.practice_scores : service.public_scores).load(caller.database());
}

/// The problems on which someone has a score that counts, whether or not they can be read.
std::set<std::string> scored_problems(Database& database, const std::vector<Attempt>& attempts) {
  std::map<std::string, ProblemSettings> settings = all_problem_settings(database);
  std::set<std::string> scored;
  for (const Attempt& attempt : attempts) {
    if (!settings[attempt.problem].window.is_late(attempt.submitted_at)) {
      scored.insert(attempt.problem);
    }
  }
  return scored;
}

/// Accounts for each problem that would have had a column, and has none.
void note_missing_columns(const Caller& caller, const std::set<std::string>& scored,
                          bool scored_only, Scoreboard& board) {
  const bool admin = is_admin(caller.actor);
  for (const Catalog::Mistake& mistake : caller.catalog().mistakes()) {
    const bool wanted = scored.contains(mistake.problem) || (admin && !scored_only);
    if (wanted && !mistake.has_good_version)
      board.unreadable.push_back(admin ? mistake.message : "");
  }
  if (!admin) return;
  std::ranges::set_difference(scored, caller.catalog().ids(), std::back_inserter(board.removed));
}

}  // namespace

bool has_scoreboard(const Caller& caller) {
  return caller.config().server.scoreboard || is_admin(caller.actor);
}

Scoreboard scoreboard(const Caller& caller, const ScoreboardChoice& choice) {
  require_known(caller.actor);
  require_no_exam(caller);
  if (!has_scoreboard(caller)) throw NotFound("the scoreboard is turned off here");
  if (choice.every_student) require_admin(caller.actor);
  std::vector<Attempt> attempts = attempts_on_board(caller);
  Restrictions(caller).withhold_scores(attempts);
  Scoreboard board;
  std::vector<VisibleProblem> problems;
  if (choice.problem) {
    problems = {visible_problem(caller, *choice.problem)};
  } else {
    const std::set<std::string> scored = scored_problems(caller.database(), attempts);
    problems = problems_on_scoreboard(caller);
    note_missing_columns(caller, scored, choice.scored_problems_only, board);
    std::erase_if(problems, [&](const VisibleProblem& entry) {
      return choice.scored_problems_only && !scored.contains(entry.problem->id);
    });
  }
  for (const VisibleProblem& entry : problems)
    board.titles[entry.problem->id] = entry.problem->title;
  board.standings =
      rank(practice_on(problems), ranked_people(caller.database(), choice.every_student), attempts,
           Timestamp::max(), choice.with_cells);
  return board;
}

Scoreboard grades(const Caller& caller, const ScoreboardChoice& choice) {
  require_admin(caller.actor);
  Scoreboard board = scoreboard(caller, choice);
  if (!board.unreadable.empty()) {
    throw InputError("the grades would lack a problem that cannot be read: {}",
                     board.unreadable.front());
  }
  return board;
}

std::vector<std::optional<BestScore>> own_scores(const Caller& caller,
                                                 const std::vector<VisibleProblem>& problems) {
  const User& user = require_user(caller.actor);
  const std::vector<RankedPerson> alone{{user.id, user.name, true}};
  std::vector<Attempt> attempts = load_improvements(caller.database(), user.id);
  Restrictions(caller).withhold_scores(attempts);
  Event practice = practice_on(problems);
  auto cells = rank(practice, alone, attempts).rows.front().cells;
  for (EventProblem& problem : practice.problems) problem.window = {};
  const auto with_late_work = rank(practice, alone, attempts).rows.front().cells;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto& late = with_late_work[i];
    if (!cells[i] && late) cells[i] = {late->score, 0, late->submission, late->submitted_at, 100};
  }
  return cells;
}

}  // namespace grader::app
