#include "app/review/scope.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "app/events.hpp"
#include "app/permissions.hpp"
#include "app/problems/problems.hpp"
#include "app/submissions/submissions.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "store/courses.hpp"
#include "store/downloads.hpp"
#include "store/teams.hpp"

namespace grader::app {
namespace {

Scope event_scope(const Caller& caller, const EventRef& event) {
  require(caller, event, &EventCapabilities::see_work);
  return {"", event, terms_of(caller.database(), event, {}).problems,
          capabilities(caller, event).mark};
}

}  // namespace

Scope staff_scope(const Caller& caller, const std::string& problem,
                  const std::optional<EventRef>& event) {
  if (!event) {
    require_admin(caller.actor);
    if (problem.empty()) throw InputError("name a problem, an assignment or a contest");
    return {find_problem(caller, problem)->id};
  }
  Scope scope = event_scope(caller, *event);
  scope.problem = problem;
  if (!problem.empty() && std::ranges::count(scope.event_problems, problem) == 0) {
    throw NotFound("{} has no problem \"{}\"; it has {}", name_of(event), preview(problem, 100),
                   join(scope.event_problems, ", "));
  }
  return scope;
}

Scope problem_scope(const Caller& caller, const std::string& problem,
                    const std::optional<EventRef>& event, Unnamed unnamed) {
  Scope scope = staff_scope(caller, problem, event);
  const std::vector<std::string> problems = scope.problems();
  if (problems.empty()) throw InputError("{} has no problem on this judge", name_of(event));
  if (problems.size() > 1 && unnamed == Unnamed::refused) {
    throw InputError("name one of the problems of {}: {}", name_of(event), join(problems, ", "));
  }
  scope.problem = problems.front();
  return scope;
}

std::vector<WorkEntry> counting_work(const Caller& caller, const Scope& scope) {
  Database& database = caller.database();
  if (!scope.event) return list_work(database, scope.problem);
  std::set<PersonId> people;
  for (const Member& member : list_members(database, scope.event->course)) {
    if (member.role == CourseRole::student) people.insert(member.id);
  }
  for (const Member& stand_in : list_stand_ins(database, scope.event->id))
    people.insert(stand_in.id);
  for (const Team& team :
       scope.event->is_contest() ? list_teams(database, scope.event->id) : std::vector<Team>()) {
    for (const TeamMember& member : team.members) people.insert(member.id);
  }
  if (const auto& wanted = scope.people)
    std::erase_if(people, [&](PersonId one) { return std::ranges::count(*wanted, one) == 0; });
  std::vector<WorkEntry> work = list_work(database, scope.problem, scope.event->id);
  std::erase_if(work, [&](const WorkEntry& entry) { return !people.contains(entry.person); });
  return work;
}

std::vector<std::int64_t> author_keys(const Caller& caller, const std::vector<WorkEntry>& work) {
  std::map<PersonId, PersonId> mates;
  const auto key_of = [&](PersonId person) {
    while (mates.contains(person)) person = mates[person];
    return person;
  };
  const auto unite = [&](PersonId one, PersonId other) {
    const PersonId own = key_of(one);
    const PersonId first = key_of(other);
    if (own != first) mates[own] = first;
  };
  std::set<EventId> events;
  for (const WorkEntry& entry : work) {
    if (entry.to) events.insert(entry.to->id);
  }
  for (const EventId event : events) {
    for (const Team& team : list_teams(caller.database(), event)) {
      for (const TeamMember& member : team.members) unite(member.id, team.members.front().id);
    }
    // Each member of a group in a download has a submission of the same work.
    std::map<std::string, PersonId> firsts;
    for (const WorkCopy& copy : list_work_copies(caller.database(), event))
      unite(copy.person, firsts.try_emplace(copy.digest, copy.person).first->second);
  }
  std::vector<std::int64_t> keys(work.size());
  std::ranges::transform(work, keys.begin(),
                         [&](const WorkEntry& entry) { return number_of(key_of(entry.person)); });
  return keys;
}

std::vector<WorkEntry> work_beside(const Caller& caller, SubmissionId id) {
  const Report named = summary_to_change(caller, id);
  std::vector<WorkEntry> work = list_work(caller.database(), named.problem, id_of(named.to), true);
  work.push_back({.person = named.author, .to = named.to});
  const std::vector<std::int64_t> authors = author_keys(caller, work);
  std::vector<WorkEntry> own;
  for (std::size_t i = 0; i + 1 < work.size(); ++i) {
    if (authors[i] == authors.back()) own.push_back(std::move(work[i]));
  }
  return own;
}

Review staff_review(const Caller& caller, JobId id, std::string_view kind) {
  require_known(caller.actor);
  std::optional<Review> review = find_review(caller.database(), id);
  try {
    if (review && review->kind == kind) {
      staff_scope(caller, review->problem, review->event);
      return std::move(*review);
    }
  } catch (const InputError&) {
    if (is_admin(caller.actor)) throw;
  }
  throw NotFound("you have no result {}", id);
}

std::vector<Review> recent_reviews(const Caller& caller, const Scope& scope,
                                   std::string_view kind) {
  Review pattern;
  pattern.kind = kind;
  pattern.problem = scope.problem;
  pattern.event = scope.event;
  return list_reviews(caller.database(), pattern);
}

}  // namespace grader::app
