#pragma once

// Marks for a rubric's items, and what helps staff to give them. Make each change but a visit
// inside a transaction.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "model/ids.hpp"
#include "model/report.hpp"
#include "store/database.hpp"

namespace grader {

/// Stores a mark, or removes it if there are no `points`. A mark whose points stay the same keeps
/// its author. `seen` is the latest submission that the author knew of.
void save_mark(Database& database, EventId event, PersonId person, const std::string& item,
               std::optional<double> points, const std::string& author, SubmissionId seen);

/// Moves an item's marks to its new name. Marks that an earlier item left under that name are
/// deleted.
void rename_marks(Database& database, EventId event, const std::string& from,
                  const std::string& to);

struct MarkingFacts {
  SubmissionId latest = 0;  ///< Their latest submission that is not struck.
  SubmissionId seen = 0;    ///< The latest that any of the marks was given for.
  std::string author;       ///< Who gave that mark.
};

std::map<PersonId, MarkingFacts> load_marking_facts(Database& database, EventId event);

/// Whose work a marker opened last.
struct MarkingVisit {
  PersonId marker{};
  std::string marker_name;
  PersonId student{};
  Timestamp opened_at{};
};

std::vector<MarkingVisit> list_marking_visits(Database& database, EventId event, Timestamp since);

/// Records whose work the marker has open. With no `student`, they have nothing open.
void save_marking_visit(Database& database, EventId event, PersonId marker,
                        std::optional<PersonId> student, Timestamp time);

struct UsedComment {
  std::string problem;
  std::string text;
  int uses = 0;
};

/// Returns the texts of the assignment's comments, the most used first.
std::vector<UsedComment> list_used_comments(Database& database, EventId event, int limit);

}  // namespace grader
