#include "app/events.hpp"

#include "app/capabilities.hpp"
#include "app/contests/contests.hpp"
#include "app/courses/assignments.hpp"
#include "app/permissions.hpp"
#include "app/problems/problems.hpp"
#include "base/error.hpp"
#include "contest/contest.hpp"
#include "store/assignments.hpp"
#include "store/events.hpp"

namespace grader::app {

EventRef find_event(const Caller& caller, const std::string& name) {
  if (names_assignment(name)) return find_assignment(caller, name).ref();
  try {
    return find_contest(caller, name).contest.ref();
  } catch (const NotFound& error) {
    throw NotFound("{}; an assignment is written COURSE/NAME", error.what());
  }
}

std::optional<EventRef> event_if_named(const Caller& caller, const std::string& name) {
  return name.empty() ? std::nullopt : std::optional(find_event(caller, name));
}

Terms terms_of(Database& database, const EventRef& event, PersonId person) {
  if (!event.is_contest()) {
    const Event own = load_assignment(database, event.id, person).event;
    return {ids_of(own.problems), window_for(own, person), own.policy};
  }
  const auto parts = list_contests(database, person, {.id = event.id});
  if (parts.empty()) throw NotFound("the contest has just been removed");
  const Participation& part = parts.front();
  // The jury's own work is never late.
  return {ids_of(part.contest.problems), part.team ? part.window() : Window{}, part.contest.policy};
}

Participant participant_in(const Caller& caller, EventId event) {
  return load_participant(caller.database(), event, person_of(caller.actor));
}

std::optional<int> tries_left(const Caller& caller, EventId event, const Policy& policy,
                              PersonId person, const std::string& problem) {
  if (!policy.tries) return std::nullopt;
  const Participant participant = load_participant(caller.database(), event, person);
  return std::max(0, *policy.tries - count_tries(caller.database(), event, participant, problem));
}

void require_assignable(const Caller& caller, const std::vector<std::string>& problems,
                        const std::vector<std::string>& had) {
  for (auto id = problems.begin(); id != problems.end(); ++id) {
    if (std::find(problems.begin(), id, *id) != id)
      throw InputError("the problem {} is named twice", *id);
    if (std::ranges::count(had, *id) == 0) problem_for(caller, *id, &ProblemCapabilities::assign);
  }
}

}  // namespace grader::app
