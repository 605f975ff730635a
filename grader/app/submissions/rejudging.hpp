#pragma once

// A rejudge works out its new results first. They count once it is applied, which shows whose
// points or rank would fall. A contest's wait for its jury: see contests/rejudging.hpp.

#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "app/caller.hpp"
#include "app/previews.hpp"
#include "store/rejudge_previews.hpp"

namespace grader::app {

/// Which submissions to grade again: those that meet every condition that is set.
struct RejudgeChoice {
  std::vector<SubmissionId> ids;
  std::optional<std::string> problem;
  bool stale_only = false;
  /// With an event, its teachers or jury may ask, and not only admins.
  std::optional<EventRef> to;
};

enum class RejudgeMode {
  previewed,
  /// For a script, or a change that was previewed in another way. A contest's submissions still
  /// wait for its jury.
  at_once,
  dry_run  ///< It can only be discarded, and leaves other rejudges as they are.
};

struct StartedRejudge {
  RejudgeId id = 0;                  ///< 0 if it has nothing to preview.
  std::vector<SubmissionId> queued;  ///< It leaves out those that wait for a jury.
  std::vector<EventRef> juries;
};

/// Queues the chosen submissions behind fresh ones. A submission with no result to lose needs no
/// preview. Throws NotFound for an unknown id or problem, having queued nothing.
StartedRejudge start_rejudge(const Caller& caller, const RejudgeChoice& choice, RejudgeMode mode);

/// Throws NotFound unless the caller may decide on it.
Rejudge rejudge_numbered(const Caller& caller, RejudgeId id);

/// Returns the rejudges that are under way or held, and on which the caller may decide. Those of
/// contests are among them.
std::vector<Rejudge> open_rejudges(const Caller& caller);

struct PreviewedResult {
  Report before;  ///< Its top-level values alone.
  PastResult after;
  std::string fault;  ///< The cause of a JE, which leaves the earlier result standing.
};

/// Returns the new results so far that are a JE, or differ from the present ones.
std::vector<PreviewedResult> previewed_changes(const Caller& caller, RejudgeId id);

/// Says who would fall if the rejudge were applied now. It changes nothing.
Preview falls_of_rejudge(const Caller& caller, RejudgeId id);

/// Applying is refused while results are missing. Applying or discarding twice does no harm.
void apply_rejudge(const Caller& caller, RejudgeId id);
void discard_rejudge(const Caller& caller, RejudgeId id);

/// Throws InputError if a problem's tests, limits or checker have changed since its new results
/// were worked out. Such a rejudge can only be discarded.
void require_current_previews(const Caller& caller, RejudgeId id);

/// Makes the new results count if they are current, with no check of the caller or of the rejudge's
/// state. Call it inside atomically().
void store_previews(const Caller& caller, RejudgeId id);

/// Applies each finished automatic rejudge in which nobody falls, and holds the others.
void settle_rejudges(Backend& backend);

/// Calls settle_rejudges() every second, so that nobody has to keep a page open.
std::jthread keep_settling_rejudges(Service& service);

}  // namespace grader::app
