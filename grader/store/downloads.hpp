#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "contest/course.hpp"
#include "lms/download.hpp"
#include "model/report.hpp"
#include "store/database.hpp"

// An assignment's latest download, and the work of all its downloads. Make each change inside a
// transaction.
namespace grader {

std::optional<lms::DownloadReport> load_download(Database& database, EventId event);
void save_download(Database& database, EventId event, const lms::DownloadReport& report);

/// Returns all work, ordered by id. Work that format 2 placed or dropped has only its digest, state
/// and person.
std::vector<lms::StoredWork> list_download_work(Database& database, EventId event);

/// Returns only the work that waits to be placed.
std::vector<lms::StoredWork> list_unplaced(Database& database, EventId event);

/// What teachers have placed in the course's other assignments.
std::vector<lms::StoredWork> list_placed_elsewhere(Database& database,
                                                   const Assignment& assignment);

/// Gives new work its id.
void save_download_work(Database& database, EventId event, lms::StoredWork& work);
void delete_download_work(Database& database, std::int64_t id);

/// A submission that was made of work in a download.
struct WorkCopy {
  SubmissionId id = 0;
  std::string digest;
  PersonId person{};
  std::string problem;
  Timestamp at{};
  bool struck = false;
  int comments = 0;  ///< Counts a stand-in's rubric marks too, which would also be lost.
};

std::vector<WorkCopy> list_work_copies(Database& database, EventId event);

/// Stores another digest, person or time for it. Its result and comments stay, and a stand-in's
/// points by hand and marks go along.
void correct_work_copy(Database& database, const WorkCopy& copy);

/// The course no longer knows the person by this id, unless a class list gave it first.
void forget_lms_id(Database& database, CourseId course, const std::string& id, PersonId person);

/// The user that holds this anonymous participant's work, which is made if there is none.
PersonId find_or_add_stand_in(Database& database, EventId event, const lms::Identity& participant);

/// Deletes the stand-ins that no longer hold work. One with marks stays while any work waits to be
/// placed.
void delete_idle_stand_ins(Database& database, EventId event);

}  // namespace grader
