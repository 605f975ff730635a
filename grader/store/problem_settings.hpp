#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/report.hpp"
#include "store/database.hpp"

namespace grader {

/// What an admin has decided about a problem, apart from its files.
struct ProblemSettings {
  std::optional<bool> hidden;  ///< Overrides the problem's own default.
  std::optional<Timestamp> opens_at;
  std::optional<Timestamp> deadline;  ///< What is submitted after it is late.

  /// Whether someone who is not an admin may see the problem and submit to it.
  bool open_at(Timestamp time, bool hidden_by_default = false) const {
    return !hidden.value_or(hidden_by_default) && (!opens_at || *opens_at <= time);
  }
  bool operator==(const ProblemSettings&) const = default;
};

/// Empty settings for a problem that has none.
ProblemSettings load_problem_settings(Database& database, const std::string& problem);

/// Those of every problem that has any.
std::map<std::string, ProblemSettings> all_problem_settings(Database& database);

/// A new deadline applies to earlier submissions too, and the scoreboard follows. A deadline before
/// the opening time is an InputError.
void save_problem_settings(Database& database, const std::string& problem,
                           const ProblemSettings& settings);

/// Takes a submission off the scoreboard, or puts it back. Throws NotFound.
void set_struck(Database& database, SubmissionId id, bool struck);

}  // namespace grader
