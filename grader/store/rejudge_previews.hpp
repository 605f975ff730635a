#pragma once

// The new results of a rejudge, which count only once it is applied. Make each change inside a
// transaction.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/ids.hpp"
#include "model/report.hpp"
#include "store/database.hpp"

namespace grader {

/// The kind of job that grades for a preview.
inline constexpr std::string_view preview_kind_name = "preview";

using RejudgeId = std::int64_t;

struct Rejudge {
  /// An automatic one applies itself if nobody falls, and is otherwise held for a person to decide.
  enum class State { automatic, held, dry_run, applied, discarded };

  RejudgeId id = 0;
  std::optional<EventRef> to;  ///< Its teachers or jury decide. Without one, admins do.
  std::string subject;         ///< For people: "cs101/week1", "pooks" or "submission 7".
  std::optional<SubmissionId> only;
  State state = State::automatic;
  std::size_t submissions = 0;  ///< Once it is applied, only those on which the judge failed.
  std::size_t waiting = 0;      ///< Of those, the ones with no new result yet.

  bool is_open() const { return state < State::applied; }
};

RejudgeId add_rejudge(Database& database, const Rejudge& rejudge);
std::optional<Rejudge> find_rejudge(Database& database, RejudgeId id);

/// The automatic and the held ones that have submissions, oldest first.
std::vector<Rejudge> list_open_rejudges(Database& database);

/// Returns the contest's held rejudge, or 0 if it has none. There is at most one, which grows until
/// the jury decides.
RejudgeId rejudge_of_contest(Database& database, EventId contest);

/// Changes the state. A rejudge that is applied or discarded loses its waiting jobs, and a
/// discarded one its previews too.
void set_rejudge_state(Database& database, RejudgeId id, Rejudge::State state);

/// Whether the submission has a result that a rejudge could take away. Outside a contest, a result
/// that is already queued to be replaced does not count.
bool needs_preview(Database& database, SubmissionId id);

/// Takes the submission out of every rejudge, so that no older result can follow a newer one.
void drop_previews(Database& database, SubmissionId id);

/// Takes the submission out of one rejudge.
void drop_preview(Database& database, RejudgeId rejudge, SubmissionId id);

/// Queues a grading of the submission for the rejudge. Does nothing if the submission has been
/// deleted.
void queue_preview(Database& database, RejudgeId rejudge, SubmissionId id);
bool awaits_preview(Database& database, SubmissionId id);
void save_preview(Database& database, SubmissionId id, const Grading& grading);

std::vector<SubmissionId> list_previewed(Database& database, RejudgeId rejudge);

/// Returns the submission's new result, or nothing while it is being graded.
std::optional<Grading> load_preview(Database& database, RejudgeId rejudge, SubmissionId id);

/// Deletes the jobs that would explain the submission's result, which is about to be replaced.
void drop_explanation_jobs(Database& database, SubmissionId id);

}  // namespace grader
