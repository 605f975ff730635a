#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "judge/check/checking.hpp"

namespace grader {

/// One run of a problem's own checker or interactor on one test, in the ICPC's, testlib's or CMS's
/// protocol. When the program breaks its protocol, that is a ProblemError.
class CheckerRun {
 public:
  CheckerRun(ProblemTools& tools, const Build& build, const Test& test, const TestFiles& files);

  RunRequest& request() { return request_; }
  /// Puts a solution's output where the checker reads it.
  void give_output(const Fd& output);
  /// Sets it up as CMS does a manager: it gets the test on standard input, and no arguments.
  void act_as_manager();
  /// take_feedback() copies `folder` into the checker's feedback folder. keep_feedback() replaces
  /// `folder` with a copy of the feedback folder.
  void take_feedback(const fs::path& folder);
  void keep_feedback(const fs::path& folder) const;

  /// Opens a file that the checker made. Returns no descriptor unless it is a regular file.
  Fd written(const fs::path& name) const;
  bool accepts(const RunOutcome& outcome) const;
  CheckResult result(const RunResult& run) const;
  [[noreturn]] void fail(std::string_view what) const;

 private:
  bool is_testlib() const;
  std::optional<std::string> feedback(const char* name) const;
  [[noreturn]] void fail_for_exit(const RunOutcome& outcome, std::string_view codes) const;
  /// `text` as a share of `most`.
  double credit_for(std::string_view text, double most) const;
  CheckResult icpc_result(const RunOutcome& outcome) const;
  CheckResult cms_result(const RunResult& run) const;
  CheckResult testlib_result(const RunOutcome& outcome) const;
  CheckResult testlib_points(std::string_view errors, const std::string& message) const;

  const Problem& problem_;
  const Build& build_;
  const Test& test_;
  std::shared_ptr<const BuildCopies::Copy> copy_;
  RunRequest request_;
};

/// The share of a test that a CMS checker printed. Nothing if it failed, or printed no such number.
std::optional<double> cms_outcome(const RunResult& run);

/// Runs the problem's own checker on `output`.
CheckResult check_in_sandbox(ProblemTools& tools, const Test& test, const TestFiles& files,
                             const Fd& output);

}  // namespace grader
