#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "contest/contest.hpp"
#include "contest/record.hpp"
#include "store/database.hpp"

namespace grader {

/// A field that is not set does not narrow the choice.
struct ContestFilter {
  std::optional<EventId> id;
  std::optional<std::string> name;
  std::optional<Timestamp> started_by;
  /// Keeps the contests in which someone's official time, or the person's own, runs past this
  /// moment.
  std::optional<Timestamp> not_over_at;
  bool known_only = false;  ///< Keeps those that are open, or that the person is in.
  int limit = -1;
};

/// The contests, latest first, each with the part that `person` has in it, if any.
std::vector<Participation> list_contests(Database& database, PersonId person,
                                         const ContestFilter& filter = {});

/// Adds it if its id is 0, and returns the id. Throws InputError if the name is taken.
EventId save_contest(Database& database, const Contest& contest);

/// Deletes the contest with its teams and clarifications.
void delete_contest(Database& database, EventId id);

std::vector<Clarification> list_clarifications(Database& database, EventId contest);

/// Adds it if its id is 0, and returns the id. Saving makes it unread for everyone.
std::int64_t save_clarification(Database& database, EventId contest,
                                const Clarification& clarification);

/// The ids of the clarifications whose present answer the person has marked as read.
std::set<std::int64_t> list_read_clarifications(Database& database, PersonId person);
void add_read_clarification(Database& database, PersonId person, std::int64_t id);

}  // namespace grader
