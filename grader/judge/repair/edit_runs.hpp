#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/temp_folder.hpp"
#include "catalog/diagnosis_rules.hpp"
#include "judge/repair/editor.hpp"
#include "judge/tasks/task.hpp"

namespace grader {

/// A test, or an input that is none, with its answer.
struct EditInput {
  Test test;
  TestFiles files;
  std::vector<std::string> arguments;  ///< The generator's arguments, if the input is fresh.
};

/// What a switched build printed for one edit, and how that ended. tracers/switch.cpp has the
/// letters.
struct SwitchRecord {
  std::string_view output;
  char outcome = 0;
};

/// What the switched build did on one input.
struct Screening {
  /// The unedited program's run.
  std::vector<PrintedText> printed;
  std::optional<CheckResult> check;  ///< Nothing if it crashed or was stopped.
  bool was_slow = false;
  bool passed = false;

  /// Edits in neither list are no programs, or were not reached in time.
  std::vector<SourceEdit> passing;
  std::vector<SourceEdit> failing;
};

/// Tries edits of one solution: many at once in a switched build, which only screens them, and
/// single ones as a submission would be graded. It starts nothing once `time` is used up or
/// `may_go_on` returns false; what that call takes is off the clock.
class EditRuns {
 public:
  EditRuns(ProblemTools& tools, const TestSet& tests, const Program& solution, Duration time,
           const std::function<bool()>& may_go_on);

  const OwnSource& source() const { return source_; }
  const SourceEditor& editor() const { return editor_; }
  std::span<const Test> tests() const { return tests_.tests; }
  bool has_time();
  Duration time_left() const;

  /// Whether a switched build can stand in for the problem's way of running the solution.
  bool can_screen() const;
  /// Makes the switched build, and takes the edits that do not compile out of the list. Returns
  /// false if the build fails.
  bool build_switched(SourceEdits& edits);
  Screening screen(const EditInput& input, std::span<const SourceEdit> edits);
  /// Screens on as many of the inputs as one run takes, and at least on the first.
  std::vector<Screening> screen_some(std::span<const EditInput> inputs,
                                     std::span<const SourceEdit> edits);

  static bool is_small(const TestFiles& files);
  /// Returns the tests that are small enough to screen on, the smallest first.
  std::vector<EditInput> small_tests() const;
  /// Up to `most` of what the generator offers for `question`, spread over its plan.
  std::vector<EditInput> fresh_inputs(const std::vector<std::string>& question, std::size_t most);
  /// Adds the main solution's answer, if the checker needs one. Nothing unless both are small.
  std::optional<EditInput> answered(EditInput input);

  Build build(const SourceEdit& edit);
  /// These two return nothing if the time is up before they know.
  std::optional<bool> passes(const Build& build, const EditInput& input);
  std::optional<bool> passes_tests(const Build& build, std::span<const Test> tests);

 private:
  Program with_texts(const std::vector<std::string>& texts) const;
  std::string run_switched(std::span<const EditInput> inputs, std::span<const SourceEdit> edits);
  Screening unedited(const EditInput& input, const SwitchRecord& record);
  bool sort_edits(const EditInput& input, std::span<const SourceEdit> edits,
                  std::span<const SwitchRecord> records, Screening& screening);
  std::optional<CheckResult> check(const EditInput& input, std::string_view output);
  TestCase case_in_time() const;
  std::optional<bool> failed_in_time(Verdict verdict);

  ProblemTools& tools_;
  Judge& judge_;
  const TestSet& tests_;
  const Program& solution_;
  const Language& language_;
  const DiagnosisRules rules_;
  const OwnSource source_;
  const SourceEditor editor_;
  const std::function<bool()>& may_go_on_;
  Duration deadline_;
  const TempFolder folder_;
  Build switched_;
  int fresh_count_ = 0;
};

}  // namespace grader
