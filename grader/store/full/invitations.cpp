#include "store/full/invitations.hpp"

#include "store/connection.hpp"

namespace grader {

std::vector<Invitation> list_invitations(Database& database, EventId assignment,
                                         std::optional<PersonId> of) {
  // Merging two accounts can leave one that has invited itself.
  Query rows = database.connection().query(
      "SELECT a.id, a.name, b.id, b.name FROM invitations CROSS JOIN users a ON a.id = inviter_id "
      "CROSS JOIN users b ON b.id = invitee_id WHERE event_id = ?1 AND inviter_id != invitee_id "
      "AND (?2 IS NULL OR ?2 IN (inviter_id, invitee_id)) ORDER BY a.name_key, b.name_key",
      assignment, of);
  std::vector<Invitation> all;
  while (rows.next()) {
    Invitation& one = all.emplace_back();
    rows.get(one.from.id, one.from.user, one.to.id, one.to.user);
  }
  return all;
}

void add_invitation(Database& database, EventId assignment, PersonId from, PersonId to) {
  database.connection().run("INSERT OR IGNORE INTO invitations VALUES (?, ?, ?)", assignment, from,
                            to);
}

void delete_invitation(Database& database, EventId assignment, PersonId from, PersonId to) {
  database.connection().run(
      "DELETE FROM invitations WHERE event_id = ? AND inviter_id = ? AND invitee_id = ?",
      assignment, from, to);
}

void add_former_partners(Database& database, EventId assignment, PersonId one, PersonId other) {
  database.connection().run(
      "INSERT OR IGNORE INTO former_partners VALUES (?1, ?2, ?3), (?1, ?3, ?2)", assignment, one,
      other);
}

std::set<std::pair<PersonId, PersonId>> load_former_partners(Database& database,
                                                             EventId assignment) {
  Query rows = database.connection().query(
      "SELECT user_id, partner_id FROM former_partners WHERE event_id = ?", assignment);
  std::set<std::pair<PersonId, PersonId>> pairs;
  while (rows.next()) {
    const auto one = rows.get<PersonId>();
    pairs.emplace(one, rows.get<PersonId>());
  }
  return pairs;
}

}  // namespace grader
