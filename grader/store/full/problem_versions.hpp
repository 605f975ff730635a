#pragma once

// The history of each problem in the data folder, and what its authors have used.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "model/fields.hpp"
#include "model/job.hpp"
#include "store/database.hpp"
#include "store/problem_grants.hpp"

namespace grader {

struct SolutionCheck {
  std::string name;    ///< "accepted/sum.py"
  std::string result;  ///< "AC, 100 of 100, 12 ms", or why it was not run.
  std::string fault;   ///< Empty if it did as expected.
};
GRADER_FIELDS(SolutionCheck, name, result, fault);

/// What the checks of a version have found so far. Every string is harmless() text.
struct VersionChecks {
  bool are_complete = false;
  std::vector<std::string> faults;  ///< The faults that belong to no single solution.
  std::vector<SolutionCheck> solutions;
  std::vector<std::string> notes;
  std::vector<std::string> unit_tests;

  /// Returns its own faults and then those of the solutions, each of which starts with the file's
  /// name.
  std::vector<std::string> all_faults() const;
};
GRADER_FIELDS(VersionChecks, are_complete, faults, solutions, notes, unit_tests);

struct ProblemVersion {
  /// The numbers are stored. The latest that has passed is in use. One is `superseded` if it lacked
  /// answers, which a later one has.
  enum class State { checking = 0, passed = 1, failed = 2, superseded = 3 };

  std::int64_t id = 0;  ///< Never used again.
  std::string problem;
  int number = 0;
  PersonId author{};  ///< 0 for the operator.
  std::string author_name;
  Timestamp made_at{};
  std::string summary;   ///< What changed.
  std::string manifest;  ///< The digest of its list of files.
  std::string source;    ///< If it was pushed, the digest of what was sent.
  Bytes size = 0;        ///< What its folder and generated tests take while it is in use.
  Bytes added = 0;       ///< How many bytes it added to the stored files.
  State state = State::checking;
  std::string stamp;  ///< The stamp that the problem's folder had when it last held these files.
  std::optional<Holder> owner;  ///< Who gets the problem, if this is the first version in use.
  VersionChecks checks;
};

/// Stores a new version, and fills in its id and its time.
void add_version(Database& database, ProblemVersion& version);
/// Stores its size, state, stamp and checks.
void update_version(Database& database, const ProblemVersion& version);

std::optional<ProblemVersion> load_version(Database& database, std::int64_t id);

struct VersionFilter {
  std::optional<int> number;
  std::optional<ProblemVersion::State> state;
  int limit = -1;
};

/// Returns the problem's versions, the latest first.
std::vector<ProblemVersion> list_versions(Database& database, const std::string& problem,
                                          const VersionFilter& filter = {});

/// Returns the problems that have versions, none of which has passed. With `author`, it returns
/// only those that they began. It then leaves out an id that an event has named since, as that
/// waits for an admin to supply the problem.
std::vector<std::string> list_unfinished_problems(Database& database,
                                                  std::optional<PersonId> author);

/// Returns the size of the files that a person has added, and of the folders in which a version of
/// theirs is in use. The folder of the problem `except` is not counted.
Bytes disk_used_by(Database& database, PersonId person, const std::string& except);

/// Who started a job that has an Activity.
PersonId starter_of(Database& database, JobId job);
void charge_time(Database& database, PersonId person, Duration used);
/// Returns the time that was charged for the person's work that ended in the last hour.
Duration time_used_by(Database& database, PersonId person);

/// Returns the person's last `limit` jobs that have an Activity, the latest first.
std::vector<JobId> activities_of(Database& database, PersonId person, int limit);
int count_jobs_of(Database& database, PersonId person, const std::string& kind);
bool has_job_on(Database& database, const std::string& problem, const std::string& kind);

}  // namespace grader
