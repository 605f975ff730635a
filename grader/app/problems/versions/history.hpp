#pragma once

// Reading a problem's versions, and going back to one.

#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "app/problems/versions/file_store.hpp"
#include "model/job.hpp"
#include "store/full/problem_versions.hpp"

namespace grader::app {

/// Returns the problems that the caller has begun, and of which no version has passed. They have no
/// folder and no owner yet. An admin gets everyone's.
std::vector<std::string> unfinished_problems(const Caller& caller);

/// Like require_owner(), but it also admits whoever began an unfinished problem.
void require_editor(const Caller& caller, const std::string& id);

/// Throws InputError unless the caller may give a new problem this id. Returns its owner: the one
/// that was asked for, or else a teacher themselves.
std::optional<Holder> require_new_problem(const Caller& caller, const std::string& id,
                                          const std::optional<Holder>& owner);

/// Makes sure that a new problem inherits nothing under this id, unless it continues an unfinished
/// problem of the caller's. Returns a note if there were submissions.
std::optional<std::string> clear_id(const Caller& caller, const std::string& id);

/// False if `id` is no unfinished problem of the caller's.
bool discard_unfinished(const Caller& caller, const std::string& id);

// Each of the rest is for a problem's editors, and throws InputError for one outside the data
// folder.

struct History {
  std::vector<ProblemVersion> versions;  ///< The latest first. It is never empty.
  int in_use = 0;                        ///< 0 if none is.
  bool has_job = false;                  ///< A check or an upload waits or runs.
};

History history_of(const Caller& caller, const std::string& id, int limit = -1);

/// Throws NotFound.
FileList files_of_version(const Caller& caller, const std::string& id, int number);

struct SavedVersion {
  int number = 0;
  JobId job = 0;  ///< The job that checks it.
  bool is_new = true;
};

/// Adds a version with the files of an earlier one.
SavedVersion restore_version(const Caller& caller, const std::string& id, int number);

/// Runs the checks of the latest version again.
SavedVersion check_again(const Caller& caller, const std::string& id);

/// Throws InputError while an upload waits to replace the problem, which would undo a save.
void require_no_upload(const Caller& caller, const std::string& id);

/// Throws InputError if the problem's folder is a link, or has a link out of itself. The next
/// version would cut that link.
void require_whole_folder(const Config& config, const std::string& id);

struct FailingProblem {
  std::string id;
  std::string cause;
};

/// The caller's problems whose latest version has a fault, ordered by id.
std::vector<FailingProblem> failing_problems(const Caller& caller);

/// How many results came from tests, limits or a checker that have since changed.
struct StaleWork {
  /// Missing in the entry for practice and for the events that the caller may not rejudge.
  std::optional<EventRef> to;
  std::size_t count = 0;
};

std::vector<StaleWork> stale_work(const Caller& caller, const std::string& id);

}  // namespace grader::app
