#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "dispatch/progress_feed.hpp"
#include "judge/judge.hpp"
#include "model/job.hpp"
#include "model/problem.hpp"
#include "model/test_set.hpp"
#include "store/database.hpp"

namespace grader {

struct JobKind;

/// A job, with its problem and tests as they were when it was claimed. What its kind does not need
/// is empty.
struct ClaimedJob {
  Job job;
  const JobKind* kind = nullptr;
  std::shared_ptr<const Problem> problem;
  TestSet tests;
};

/// What a worker gives to a job that it runs.
struct JobMeans {
  Judge& judge;
  OnProgress on_progress;
  /// A pausable job calls it between runs, and ends at once if it returns false.
  std::function<bool()> pause;
  /// For Yielding::is_asked: a job that cannot pause makes way by throwing Yielded.
  std::function<bool()> should_yield;
};

/// A result that a worker has handed in.
struct JobResult {
  const ClaimedJob& claimed;
  std::string_view packed;
  const Judge& judge;  ///< The daemon's judge, not the worker's.
  ProgressFeed& feed;
};

/// A change to the database, made in the transaction that ends a job.
using Record = std::function<void(Database&)>;

/// All that is particular to one kind of job. Each is a file under kinds/.
struct JobKind {
  enum class Needs { nothing, problem, stored_tests, tests };

  std::string_view name;  ///< Stored with each job.
  Needs needs = Needs::problem;
  /// The problem's own programs that it builds. A remote worker must have their languages.
  /// Null if it needs no problem.
  std::vector<const Program*> (*programs)(const Problem&) = nullptr;
  /// Does the work, on any machine, and returns its packed result.
  std::string (*run)(const ClaimedJob&, const JobMeans&) = nullptr;
  /// Checks a result, which may come from another machine. Throws Malformed.
  Record (*accept)(const JobResult&) = nullptr;
  /// What to store if it fails for good. May be null.
  Record (*give_up)(const Job&, const std::string& cause, Timestamp now) = nullptr;
  /// Removes its files once it has ended. May be null.
  void (*clean_up)(const Config&, const Job&) = nullptr;
  /// It may be lazy if nobody loses anything when a power cut makes the job run again.
  Durability durability = Durability::durable;
  /// Whether the queue counts each attempt towards its user's TeacherLimits::time. It suits a kind
  /// that any worker may run, whose cost only the queue knows.
  bool is_charged = false;
};

extern const JobKind grade_kind;
extern const JobKind preview_kind;
extern const JobKind search_kind;
extern const JobKind diagnose_kind;
extern const JobKind trial_kind;
extern const JobKind run_kind;
extern const JobKind generate_kind;
extern const JobKind stress_kind;
extern const JobKind test_preview_kind;
extern const JobKind mutants_kind;

/// The kinds above, which every process can run.
std::vector<const JobKind*> standard_job_kinds();

/// Throws ProblemError if there is none of that name.
const JobKind& find_kind(const std::vector<const JobKind*>& kinds, std::string_view name);

/// Runs a job on this thread. Local and remote workers both use it. It never throws.
Outcome execute(const ClaimedJob& claimed, const JobMeans& means);

/// What an exception means for the job that threw it.
Outcome outcome_of(const std::exception& error);

}  // namespace grader
