#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "contest/course.hpp"
#include "model/report.hpp"
#include "store/database.hpp"

namespace grader {

/// The attempts that beat every earlier one of their user on their problem: whatever a window is,
/// the best score before its end is among them. Struck submissions are left out.
std::vector<Attempt> load_improvements(Database& database, std::optional<PersonId> of = {},
                                       EventId event = practice_event);

/// The attempts that could count in an assignment, whatever anyone's extension is.
std::vector<Attempt> load_candidates(Database& database, const Assignment& assignment,
                                     std::optional<PersonId> of = {});

/// Returns a number that grows with each score in the course and each entry of the audit log. While
/// it stays the same, only the passing of time can change a grade.
std::int64_t grades_revision(Database& database, CourseId course);

/// Keeps a submission in practice out of load_public_attempts().
void make_private(Database& database, SubmissionId id);

/// What load_improvements() gives in practice, as if no private submission had been made. It may
/// also hold attempts that are no improvement.
std::vector<Attempt> load_public_attempts(Database& database, std::optional<PersonId> of = {});

/// The attempts of everyone in practice, as they are now. It reads again only those of the users
/// whose scores have changed. Safe for several threads.
class PracticeScores {
 public:
  explicit PracticeScores(bool with_private) : with_private_(with_private) {}

  std::vector<Attempt> load(Database& database);

 private:
  bool with_private_;
  std::mutex mutex_;
  std::map<PersonId, std::vector<Attempt>> by_user_;
  std::optional<std::int64_t> last_change_;
};

/// How many of the event's submissions have no score yet, or await a new one. Here and below, a
/// draft that an exam has yet to hand in is such a submission.
int count_unsettled(Database& database, EventId event);

/// Everyone who has a submission in the event, and whether one of theirs is unsettled.
std::map<PersonId, bool> load_authors(Database& database, EventId event);

}  // namespace grader
