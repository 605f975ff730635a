#pragma once

#include <optional>
#include <string>
#include <vector>

#include "contest/event.hpp"
#include "store/database.hpp"
#include "store/drafts.hpp"

namespace grader {

/// Adds the sittings and the collected drafts. With `only`, that person's sitting alone.
void read_exam_rows(Database& database, EventId id, std::optional<PersonId> only, Event& event);

/// The exams on which the student's own clock has not run out, in courses that are not archived.
std::vector<EventId> unfinished_exams(Database& database, PersonId student, Timestamp now);

/// The latest due time that any student or section has of their own.
std::optional<Timestamp> latest_own_due_time(Database& database, EventId id);

/// The most time that anyone who has started has beyond the exam's `duration`.
Duration longest_added_time(Database& database, EventId exam, Duration duration);

/// Replaces what would be handed in for the student if their time ended now.
void save_exam_draft(Database& database, EventId exam, PersonId student, const std::string& problem,
                     const SavedDraft& draft);

}  // namespace grader
