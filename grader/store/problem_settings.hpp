#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "contest/event.hpp"
#include "store/database.hpp"

namespace grader {

/// What an admin has decided about practice on a problem, apart from its files.
struct ProblemSettings {
  std::optional<bool> hidden;  ///< Overrides the problem's own default.
  Window window;
  /// The judge had it before new problems were hidden, so it is open if nothing says otherwise.
  bool is_earlier = false;

  bool operator==(const ProblemSettings&) const = default;
};

/// Returns the problem's settings, which are empty if nobody has set any.
ProblemSettings load_problem_settings(Database& database, const std::string& problem);

/// Returns the settings of every problem that has any.
std::map<std::string, ProblemSettings> all_problem_settings(Database& database);

void save_problem_settings(Database& database, const std::string& problem,
                           const ProblemSettings& settings);

/// Whether the database has been migrated from 0.2 or before, and save_earlier_problems() is due.
bool lacks_earlier_problems(Database& database);
void save_earlier_problems(Database& database, const std::vector<std::string>& problems);

}  // namespace grader
