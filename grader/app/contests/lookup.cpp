// Finding the contests that a caller may know of. contests.cpp changes them.

#include <utility>

#include "app/contests/contests.hpp"
#include "app/courses/confinement.hpp"
#include "app/permissions.hpp"
#include "app/problems/problems.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "store/contests.hpp"

namespace grader::app {

std::vector<Participation> contests_known_to(const Caller& caller, ContestFilter filter) {
  require_known(caller.actor);
  if (running_exam(caller)) return {};
  const bool admin = is_admin(caller.actor);
  filter.known_only = !admin;
  std::vector<Participation> all =
      list_contests(caller.database(), person_of(caller.actor), filter);
  for (Participation& part : all) {
    part.jury = part.jury || admin;
    if (!part.jury && caller.arrived_at < part.contest.start) part.contest.problems.clear();
  }
  return all;
}

std::vector<Participation> visible_contests(const Caller& caller) {
  return contests_known_to(caller, {});
}

std::vector<Participation> current_contests(const Caller& caller) {
  return contests_known_to(caller, {.not_over_at = caller.arrived_at});
}

Participation find_contest(const Caller& caller, const std::string& name) {
  std::vector<Participation> found = contests_known_to(caller, {.name = name});
  if (!found.empty()) return std::move(found.front());
  std::vector<std::string> names;
  for (const Participation& part : visible_contests(caller)) names.push_back(part.contest.name);
  throw NotFound("there is no contest \"{}\"{}", preview(name, 100), suggestion(name, names));
}

Participation find_contest(const Caller& caller, EventId event) {
  std::vector<Participation> found = contests_known_to(caller, {.id = event});
  if (found.empty()) throw NotFound("there is no such contest");
  return std::move(found.front());
}

Participation as_jury(Participation part) {
  if (!part.jury) throw Forbidden("only the jury of {} may do that", part.contest.name);
  return part;
}

Participation find_contest_as_jury(const Caller& caller, EventId event) {
  return as_jury(find_contest(caller, event));
}

const ContestProblem& problem_in(const Participation& part, const std::string& label_or_id) {
  const Contest& contest = part.contest;
  if (contest.problems.empty()) throw InputError("{} has not started yet", contest.name);
  if (const ContestProblem* problem = contest.find_problem(label_or_id)) return *problem;
  std::vector<std::string> names;
  names.reserve(contest.problems.size());
  for (const ContestProblem& problem : contest.problems) {
    names.push_back(fmt::format("{} ({})", problem.id, problem.label));
  }
  throw NotFound("{} has no problem \"{}\"; it has {}", contest.name, preview(label_or_id, 100),
                 join(names, ", "));
}

}  // namespace grader::app
