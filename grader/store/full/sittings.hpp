#pragma once

// Make each change inside a transaction.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "contest/event.hpp"
#include "model/report.hpp"
#include "store/database.hpp"
#include "store/drafts.hpp"

namespace grader {

/// Stores the student's sitting. Passing no `sitting` removes it, with the drafts that wait to be
/// handed in.
void save_sitting(Database& database, EventId exam, PersonId student,
                  const std::optional<Sitting>& sitting);

/// By how much each student's time is multiplied. Those with the usual time are left out.
std::map<PersonId, double> load_accommodations(Database& database, CourseId course);
void save_accommodation(Database& database, CourseId course, PersonId student, double factor);

struct ExamDraftKey {
  EventId exam{};
  PersonId student{};
  std::string problem;
};

/// The drafts that wait for the end of a sitting, ordered by exam.
std::vector<ExamDraftKey> list_exam_drafts(Database& database);

/// Deletes the draft, and returns it if there was one.
std::optional<SavedDraft> take_exam_draft(Database& database, const ExamDraftKey& key);

void note_collected(Database& database, EventId exam, SubmissionId id);

}  // namespace grader
