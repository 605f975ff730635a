#pragma once

// What the teams of assignments have beyond those of contests. Make each change inside a
// transaction.

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "contest/contest.hpp"
#include "store/database.hpp"

namespace grader {

struct Invitation {
  TeamMember from;
  TeamMember to;
};

/// With `of`, those that this person has sent or received.
std::vector<Invitation> list_invitations(Database& database, EventId assignment,
                                         std::optional<PersonId> of = {});

void add_invitation(Database& database, EventId assignment, PersonId from, PersonId to);
void delete_invitation(Database& database, EventId assignment, PersonId from, PersonId to);

void add_former_partners(Database& database, EventId assignment, PersonId one, PersonId other);

/// Returns the people who were once in a team together, with each pair in both orders.
std::set<std::pair<PersonId, PersonId>> load_former_partners(Database& database,
                                                             EventId assignment);

}  // namespace grader
