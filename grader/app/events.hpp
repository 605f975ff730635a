#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/event.hpp"

namespace grader::app {

// What holds for assignments and contests alike.

/// Finds an event by COURSE/NAME, or by a contest's name. Throws NotFound unless the caller may
/// know of it.
EventRef find_event(const Caller& caller, const std::string& name);

/// Nothing for an empty name, which stands for practice or for all work.
std::optional<EventRef> event_if_named(const Caller& caller, const std::string& name);

/// The problems, times and rules that apply to one person in an event.
struct Terms {
  std::vector<std::string> problems;
  Window window;  ///< With their extension, or on their own clock.
  Policy policy;
};

Terms terms_of(Database& database, const EventRef& event, PersonId person);

/// The caller's team, or else the caller alone.
Participant participant_in(const Caller& caller, EventId event);

/// Returns how many tries the person and their team have left, or nothing if there is no limit.
std::optional<int> tries_left(const Caller& caller, EventId event, const Policy& policy,
                              PersonId person, const std::string& problem);

/// Throws unless the caller may put each problem into an event. Those that it `had` already are not
/// checked.
void require_assignable(const Caller& caller, const std::vector<std::string>& problems,
                        const std::vector<std::string>& had);

template <typename Entry>
std::vector<std::string> ids_of(const std::vector<Entry>& problems) {
  std::vector<std::string> ids(problems.size());
  std::ranges::transform(problems, ids.begin(), &Entry::id);
  return ids;
}

}  // namespace grader::app
