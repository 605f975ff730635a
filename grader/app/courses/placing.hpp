#pragma once

// What a course's staff see of the work in downloads, and how they place it by hand.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "contest/course.hpp"
#include "lms/download.hpp"
#include "model/report.hpp"

namespace grader::app {

struct DownloadState {
  Assignment assignment;
  std::optional<lms::DownloadReport> latest;
  std::vector<Report> reports;  ///< The top-level values of its submissions.
  std::vector<lms::StoredWork> unplaced;
  std::vector<lms::StoredWork> others;  ///< The rest of the work from all its downloads.
};

DownloadState download_state(const Caller& caller, EventId event);

/// Returns the work with its files. Throws NotFound.
lms::StoredWork find_work(const Caller& caller, EventId event, std::int64_t id);

/// The user names of the others with whom a teacher has placed the work.
std::vector<std::string> mates_in(const Caller& caller, EventId event, std::int64_t id);

/// Where to place work. A field that is empty keeps its present value.
struct Placing {
  std::vector<PersonId> people;  ///< A student, or all the members of a group.
  std::string problem;
  std::optional<Timestamp> at;
};

// Each of these is previewed(), and still holds if the download is graded again.

/// Places work, or moves it. The students get the sender's other work too, also in later downloads.
/// Returns the submissions of what could be handed in.
std::vector<SubmissionId> place_work(const Caller& caller, EventId event, std::int64_t id,
                                     const Placing& placing);

/// Leaves the work ungraded, and withdraws its submission.
void drop_work(const Caller& caller, EventId event, std::int64_t id);

/// Takes back a drop or a placing. After a placing, all of the sender's work waits again, and the
/// course forgets who the sender is.
void undo_placing(const Caller& caller, EventId event, std::int64_t id);

}  // namespace grader::app
