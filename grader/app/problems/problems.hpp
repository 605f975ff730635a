#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/caller.hpp"
#include "app/capabilities.hpp"
#include "model/job.hpp"
#include "model/problem.hpp"
#include "store/problem_grants.hpp"
#include "store/problem_settings.hpp"

namespace grader::app {

bool is_hidden(const Problem& problem, const ProblemSettings& settings);

/// Call it on opening a database. After an upgrade from 0.2 or before, it notes the problems that
/// the judge has, so that they stay as open as they were.
void list_earlier_problems(Database& database, const Catalog& catalog);

Tenure tenure_of(const Caller& caller, const std::string& problem);

struct VisibleProblem {
  std::shared_ptr<const Problem> problem;
  bool hidden = false;
  Window window;  ///< When it is open for practice.
  ProblemCapabilities may;
  /// The events that show it to the caller now, the likeliest to be meant first. One in which work
  /// can no longer count is listed only if they cannot practise. An admin gets no assignments.
  std::vector<EventRef> events;
};

/// Ordered by id. Problems that cannot be read are left out: see problem_mistakes().
std::vector<VisibleProblem> visible_problems(const Caller& caller);

/// Returns the problems that the caller could practise on if they were in no course, so that
/// students see the same ranks as everyone else.
std::vector<VisibleProblem> problems_on_scoreboard(const Caller& caller);

/// One that the caller may not see is NotFound, just as if it did not exist.
VisibleProblem visible_problem(const Caller& caller, const std::string& id);

/// Like visible_problem(), but without the settings, so the operator needs no database for it.
std::shared_ptr<const Problem> find_problem(const Caller& caller, const std::string& id);

/// Like find_problem(), but throws Forbidden unless the caller has the right.
std::shared_ptr<const Problem> problem_for(const Caller& caller, const std::string& id,
                                           ProblemRight right);

/// These two also work for a problem that is yet to be imported, or cannot be read.
bool may_change_problem(const Caller& caller, const std::string& id);
void require_owner(const Caller& caller, const std::string& id);

/// Returns the problems on which the caller has the right, ordered by id.
std::vector<VisibleProblem> problems_for(const Caller& caller, ProblemRight right);

/// Like find_problem(), but returns null where that would throw.
std::shared_ptr<const Problem> problem_if_visible(const Caller& caller, const std::string& id);

/// Returns the mistakes in problems' files that this process has met. Only an admin gets any.
std::vector<Catalog::Mistake> problem_mistakes(const Caller& caller);

/// A new deadline applies to earlier submissions too.
ProblemSettings schedule_problem(const Caller& caller, const std::string& id,
                                 const std::function<void(ProblemSettings&)>& edit);

/// Opening also drops an opening time that is yet to come.
void set_problem_hidden(const Caller& caller, const std::string& id, bool hidden);

/// Queues a job that makes the tests from a new seed.
JobId queue_regeneration(const Caller& caller, const std::string& id);

struct NewProblem {
  std::string id;
  std::optional<std::string> parent;  ///< The folder to make it in. By default, the data folder's.
  std::string kind = "generator";
  bool open = false;  ///< Whether students see it at once.
  std::optional<Holder> owner;
};

/// Writes a working skeleton, and returns its folder.
fs::path create_problem(const Caller& caller, const NewProblem& problem);

}  // namespace grader::app
