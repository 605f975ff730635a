#pragma once

// Making and changing a problem with no shell.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/caller.hpp"
#include "app/problems/versions/checkout.hpp"
#include "app/problems/versions/history.hpp"
#include "base/error.hpp"

namespace grader::app {

struct TypedTest {
  std::string input;
  std::string output;  ///< If it is empty, the right solution writes it.
  bool sample = false;
};

struct ProblemEdit {
  std::string id;
  /// The version that `values` were read from. Those that are still the same are no change.
  std::optional<int> base;
  ProblemValues values;
  std::vector<TypedTest> tests;  ///< New tests.
  std::string_view tests_zip;    ///< Its tests are added, or replace those of the same names.
  std::vector<SourceFile> pictures;
  std::vector<SourceFile> files;  ///< By their paths.
  std::vector<SourceFile> solutions;
  std::string solution_folder = "accepted";
  std::optional<SourceFile> checker;
  bool rewrites_answers = false;
  std::optional<Holder> owner;  ///< Only for a new problem.
  bool has_unit_tests = false;  ///< Only for a new problem.
};

/// Someone else has changed some of the same values since the edit's base.
class EditClash : public InputError {
 public:
  EditClash(ProblemValues their_values, ProblemValues own_changes, int its_latest)
      : InputError("someone else has changed the same part"),
        theirs(std::move(their_values)),
        changes(std::move(own_changes)),
        latest(its_latest) {}

  ProblemValues theirs;
  ProblemValues changes;
  int latest;
};

/// For teachers. Checks out the files that a new problem starts from.
Checkout check_out_new(const Caller& caller, bool has_unit_tests);
Checkout check_out(const Caller& caller, const std::string& id, int number);

/// Each adds a version and starts its checks. Throws InputError, having stored nothing, if the
/// problem could not be read afterwards.
SavedVersion save_new_problem(const Caller& caller, const ProblemEdit& edit);
/// An edit with a base is made to the latest version, and one without to the latest that has not
/// failed. Throws EditClash.
SavedVersion save_problem_edit(const Caller& caller, const ProblemEdit& edit);

}  // namespace grader::app
