#pragma once

// What a worker hands in must be something that running the job could have given, or these throw
// Malformed. Its texts are harmless already.

#include <string>
#include <vector>

#include "model/problem.hpp"
#include "model/report.hpp"
#include "model/runs.hpp"
#include "model/test_set.hpp"
#include "model/trial.hpp"

namespace grader {

/// `fingerprint` is the one that the daemon would give.
void validate(const Grading& grading, const Problem& problem, const TestSet& tests,
              const std::string& fingerprint);
void validate(const Counterexample& counterexample);
void validate(const std::vector<Cause>& diagnosis);
void validate(const Progress& step);
void validate(const Trial& trial);
void validate(const RunReport& report, const RunOrder& order);
/// A worker calls this one, so that it runs no order that a daemon could not have given.
void validate(const RunOrder& order);

}  // namespace grader
