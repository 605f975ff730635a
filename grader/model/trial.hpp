#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "model/fields.hpp"
#include "model/report.hpp"

namespace grader {

/// The options of a trial's job.
struct TrialSettings {
  std::optional<std::string> input;  ///< If missing, each sample is tried.
  bool checked = true;               ///< Whether the output for `input` is checked.
};
GRADER_FIELDS(TrialSettings, input, checked);

struct TrialRun {
  TestResult result;   ///< Always with evidence.
  std::string output;  ///< Its start, as bytes.
  Bytes output_size = 0;
  /// Why the validator refuses the input. The output was then not checked.
  std::optional<std::string> objection;
};
GRADER_FIELDS(TrialRun, result, output, output_size, objection);

/// A solution's runs on the samples, or on an input of its author's. It earns no score.
struct Trial {
  bool compiled = false;
  std::string compile_log;
  std::string compile_message;
  std::vector<TrialRun> runs;
  std::vector<Cause> diagnosis;
};
GRADER_FIELDS(Trial, compiled, compile_log, compile_message, runs, diagnosis);

}  // namespace grader
