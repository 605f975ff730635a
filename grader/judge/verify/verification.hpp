#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/judge.hpp"
#include "model/problem.hpp"

namespace grader {

struct VerifiedSolution {
  std::string name;
  std::vector<Verdict> expected;
  std::optional<double> expected_score;
  Verdict verdict = Verdict::judge_error;
  double score = 0;
  Duration slowest{};
  std::vector<std::string> caught_by;  ///< The tests that it failed.
  std::string fault;                   ///< Empty if it did as expected.
  std::string skipped;                 ///< Why it was not graded, if it was not.
  /// The time that the advice on the limit counts it with, divided by its language's multiplier. It
  /// is set for a right solution, and for a slow one that came near the limit.
  std::optional<Duration> needs;
};

struct Verification {
  std::optional<std::uint64_t> seed;  ///< Nothing for stored tests and for the whole range.
  std::size_t tests = 0;
  std::vector<std::string> faults;  ///< The faults of the problem itself, not of a solution.
  std::vector<VerifiedSolution> solutions;
  std::vector<std::string> notes;  ///< Advice, which fails nothing.
  std::optional<Duration> advised_time_limit;
  std::vector<Test> unit_tests;

  bool passed() const;
};

struct VerifyOptions {
  std::optional<std::uint64_t> seed;  ///< Verify this seed's tests, and keep the current set.
  bool exhaustive = false;            ///< Verify the generator's whole range.
  /// Told what is being done, and how many of how many are done.
  std::function<void(const std::string& step, int done, int total)> on_step;
  bool strict = false;  ///< A checker that junk breaks is a fault, and not only a note.
  /// It is a version that is not in use yet. It then needs no solution and no margin of time.
  bool is_draft = false;
  std::function<void(const VerifiedSolution&)> on_solution;
};

/// Checks that each reference solution gets its expected verdict. The problem's own faults are
/// part of the result.
Verification verify_problem(Judge& judge, const Problem& problem, const VerifyOptions& options);

}  // namespace grader
