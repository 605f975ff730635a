#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/judge.hpp"
#include "model/fields.hpp"
#include "model/problem.hpp"
#include "model/report.hpp"

namespace grader {

/// What grading and the search saw, from which a diagnosis starts.
struct Symptoms {
  std::string compile_log;
  std::optional<TestResult> failed_test;  ///< The first test that failed. Missing after a CE.
  std::optional<Counterexample> smallest;
};
GRADER_FIELDS(Symptoms, compile_log, failed_test, smallest);

/// Returns nothing if no diagnosis should follow this result.
std::optional<Symptoms> symptoms_to_diagnose(const Config& config, const Language& language,
                                             const Grading& grading);

/// Whether the evidence has its input as it was. A report may cut one, or spell out bytes in it.
bool has_whole_input(const Evidence& evidence);

struct DiagnosisRequest {
  const Problem& problem;
  const TestSet& tests;
  const Program& program;
  const Symptoms& symptoms;
};

/// Builds and runs the program again to find why it failed. The likeliest cause comes first, and
/// may come again with another basis. It calls `may_go_on` before each build and run, and ends
/// with what it has if that returns false.
std::vector<Cause> diagnose(Judge& judge, const DiagnosisRequest& request,
                            const std::function<bool()>& may_go_on);

}  // namespace grader
