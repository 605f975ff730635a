#include "store/rubric_marks.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "store/connection.hpp"

namespace grader {
namespace {

void read_mark_rows(Query& rows, Event& event) {
  std::pair<PersonId, std::string> whose;
  while (rows.next()) {
    double points = 0;
    rows.get(whose.first, whose.second, points);
    const auto item = std::ranges::find(event.policy.rubric, whose.second, &RubricItem::name);
    if (item == event.policy.rubric.end()) continue;
    // The item may have been lowered while it, or the student, was taken out.
    points = std::min(points, item->points);
    const auto keep = [&](PersonId person) {
      double& kept =
          event.marks.try_emplace(event.marks.end(), {person, whose.second}, points)->second;
      kept = std::max(kept, points);
    };
    const auto team = event.teams.find(whose.first);
    if (team == event.teams.end()) {
      keep(whose.first);
    } else {
      std::ranges::for_each(team->second.people, keep);
    }
  }
}

}  // namespace

void read_rubric_marks(Database& database, EventId id, std::optional<PersonId> only, Event& event) {
  if (event.policy.rubric.empty()) return;
  const std::string sql = "SELECT user_id, item, points FROM rubric_marks WHERE event_id = ?";
  if (!only) {
    Query rows = database.connection().query(sql, id);
    return read_mark_rows(rows, event);
  }
  for (const PersonId mate : event.participant_of(*only).people) {
    Query rows = database.connection().query(sql + " AND user_id = ?", id, mate);
    read_mark_rows(rows, event);
  }
}

}  // namespace grader
