#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "checkers/marks.hpp"
#include "model/fields.hpp"
#include "model/ids.hpp"
#include "model/marking.hpp"
#include "model/verdict.hpp"

// Every string in this file is harmless() text.

namespace grader {

using SubmissionId = std::int64_t;

/// A few lines of a text around one place in it. "…" stands where a line was cut.
struct Excerpt {
  std::int64_t first_line = 1;
  std::string before;
  std::string marked;  ///< Empty at the end of the text.
  std::string after;
  bool operator==(const Excerpt&) const = default;
};
GRADER_FIELDS(Excerpt, first_line, before, marked, after);

/// Where an output first departs from the only right one.
struct Difference {
  std::string summary;  ///< "only the spacing differs"
  Excerpt expected;
  Excerpt printed;
  bool operator==(const Difference&) const = default;
};
GRADER_FIELDS(Difference, summary, expected, printed);

/// What went into one run and what came out, cut to previews.
struct Evidence {
  std::string input;
  std::string output;
  std::string errors;
  checkers::Marks marks;
  std::optional<std::string> expected;  ///< Where only one output is right.
  std::optional<Difference> difference;
  bool operator==(const Evidence&) const = default;
};
GRADER_FIELDS(Evidence, input, output, errors, marks, expected, difference);

struct TestResult {
  std::string name;
  std::string subtask;
  bool sample = false;
  Verdict verdict = Verdict::skipped;
  double credit = 0;  ///< The share of the test's worth that was earned, from 0 to 1.
  Duration cpu_time{};
  Duration wall_time{};
  Bytes peak_memory = 0;
  std::string message;
  /// Kept for the first failed test and each failed unit test or, if all pass, for the first one
  /// with marks.
  std::optional<Evidence> evidence;
  std::optional<double> points;  ///< A unit test's weight among the problem's tests.
  bool operator==(const TestResult&) const = default;
};
GRADER_FIELDS(TestResult, name, subtask, sample, verdict, credit, cpu_time, wall_time, peak_memory,
              message, evidence, points);

struct SubtaskScore {
  std::string name;
  double score = 0;
  double max_score = 0;
  bool operator==(const SubtaskScore&) const = default;
};
GRADER_FIELDS(SubtaskScore, name, score, max_score);

/// The result of grading one submission once.
struct Grading {
  Verdict verdict = Verdict::judge_error;
  double score = 0;
  std::string message;  ///< The cause of a CE or a JE, where the compile log does not give it.
  std::string compile_log;
  std::vector<SubtaskScore> subtasks;
  std::vector<TestResult> tests;
  Duration time_limit{};  ///< With the language's multiplier.
  Bytes memory_limit = 0;
  std::string test_set;  ///< The digest of the tests.
  /// A digest of the tests, limits and checker. The result is stale once the problem's differs.
  std::string fingerprint;
  std::string toolchain;  ///< "g++ (Debian 12.2.0-14) 12.2.0"
  Timestamp graded_at{};
  bool counts_whole = false;  ///< A contest may not add its subtasks to another submission's.
  std::optional<std::string> main_file;  ///< The file that was run, if there are several.
  bool operator==(const Grading&) const = default;
};
GRADER_FIELDS(Grading, verdict, score, message, compile_log, subtasks, tests, time_limit,
              memory_limit, test_set, fingerprint, toolchain, graded_at, counts_whole, main_file);

/// Returns the subtasks that a contest may combine with those of other submissions. If there are
/// none, the contest takes the best whole score.
inline std::vector<SubtaskScore> addable_subtasks(const Grading& grading) {
  return grading.counts_whole ? std::vector<SubtaskScore>() : grading.subtasks;
}

/// The smallest input on which a solution was seen to fail.
struct Counterexample {
  Verdict verdict = Verdict::wrong_answer;
  std::string message;
  Evidence evidence;
  bool operator==(const Counterexample&) const = default;
};
GRADER_FIELDS(Counterexample, verdict, message, evidence);

/// One cause of a failure. It is advice: the program under test can forge what it rests on.
struct Cause {
  /// What was looked at, which decides who may see it. The numbers are stored.
  enum class Basis { source, sample, hidden };

  std::string kind;  ///< docs/diagnosis.md lists them.
  std::string message;
  std::optional<std::string> file;  ///< As its author named it.
  std::optional<int> line;
  std::string code;  ///< The text of that line.
  Basis basis = Basis::hidden;
  std::string input;  ///< "test sample-1"; empty if nothing was run.
  /// These two are for staff alone. The sort of mistake that a repair undid, as in "a wrong
  /// comparison", and the line as the repair left it.
  std::optional<std::string> mistake;
  std::optional<std::string> change;
  bool operator==(const Cause&) const = default;
};
GRADER_FIELDS(Cause, kind, message, file, line, code, basis, input, mistake, change);

/// A result that a rejudge replaced.
struct PastResult {
  Verdict verdict = Verdict::judge_error;
  double score = 0;
  Timestamp graded_at{};
  bool operator==(const PastResult&) const = default;
};

enum class Status { queued, running, done };

/// A submission and all that is known of it.
struct Report {
  SubmissionId id = 0;
  std::string problem;
  PersonId author{};
  std::string user;  ///< The author's name.
  std::string language;
  std::string filename;
  Timestamp submitted_at{};
  Status status = Status::queued;
  bool stale = false;
  bool late = false;       ///< Made after the deadline: graded, but it earns less or nothing.
  bool struck = false;     ///< Taken off the scoreboard by an admin.
  bool searching = false;  ///< A counterexample or a diagnosis may still come.
  std::optional<Grading> grading;  ///< Set when the status is done. In a list it has no tests.
  std::optional<Counterexample> counterexample;
  std::vector<Cause> diagnosis;     ///< The likeliest cause first.
  std::vector<PastResult> history;  ///< Oldest first.
  std::optional<EventRef> to;       ///< The assignment or contest. Missing for practice.
  std::optional<double> penalty;    ///< The percentage that lateness costs it there.
  std::optional<Marking> marking;
  bool restricted = false;        ///< A running contest keeps the rest from this reader.
  std::string time_zone = "UTC";  ///< The zone of its course, in which pages show times.
  bool operator==(const Report&) const = default;
};

/// One step of a grading under way.
struct Progress {
  enum class Stage { generating, compiling, testing };

  Stage stage = Stage::compiling;
  int done = 0;
  int total = 0;
  std::optional<TestResult> test;  ///< The test that just ended. Tests are told in their order.
};
GRADER_FIELDS(Progress, stage, done, total, test);

}  // namespace grader
