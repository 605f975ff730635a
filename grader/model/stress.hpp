#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/units.hpp"
#include "model/fields.hpp"
#include "model/program.hpp"
#include "model/report.hpp"

namespace grader {

/// A test that follows the generator's own in its subtask, whatever the seed.
struct AddedTest {
  std::string name;
  std::string subtask;
  std::optional<std::string> input;    ///< Bytes. Without them, the generator makes it.
  std::vector<std::string> arguments;  ///< The generator's, for the input before it was shrunk.
};
GRADER_FIELDS(AddedTest, name, subtask, input, arguments);

struct StressSettings {
  Duration time{};  ///< How long to look for a failure. Shrinking it takes extra time.
  std::uint64_t seed = 0;
  std::optional<Program> against;  ///< Writes the answers in place of the main solution.
  /// The input is to become a test. It is then not shrunk in a problem with several subtasks, since
  /// only the generator can promise that an input belongs in its subtask.
  bool for_test = false;
  /// The generator has no plan: it prints an input for the seed that is its only argument.
  bool by_seed = false;
};
GRADER_FIELDS(StressSettings, time, seed, against, for_test, by_seed);

struct StressResult {
  bool compiled = true;
  std::string compile_log;
  int tried = 0;
  bool exhausted = false;  ///< The generator had no more to offer.
  std::vector<std::string> notes;
  std::optional<Counterexample> failure;  ///< It may have any verdict of a failed test.
  AddedTest test;                         ///< The input of the failure, with no name.
  std::vector<Cause> diagnosis;           ///< Only `grader stress` looks for one.
};
GRADER_FIELDS(StressResult, compiled, compile_log, tried, exhausted, notes, failure, test,
              diagnosis);

/// What a suggested test would do to one submission.
struct ScoreChange {
  SubmissionId submission = 0;
  std::string user;
  std::optional<EventRef> to;
  Verdict verdict = Verdict::accepted;
  double score = 0;
  Verdict new_verdict = Verdict::accepted;
  double new_score = 0;
  double best = 0;  ///< The user's best score for the problem in that event.
  double new_best = 0;
};

/// An input on which an accepted submission failed.
struct Suggestion {
  /// The numbers are stored.
  enum class State { open, added, dismissed };

  std::int64_t id = 0;
  std::string problem;
  SubmissionId submission = 0;
  State state = State::open;
  Counterexample failure;
  AddedTest test;
  /// The preview, which only an open one has.
  std::vector<ScoreChange> changes;
  int previewed = 0;
  int waiting = 0;
  int left_out = 0;  ///< Handed in later, or the preview of them failed.
};

struct Suggestions {
  std::string problem;
  int stressed = 0;  ///< Submissions.
  int waiting = 0;
  std::vector<std::string> faults;  ///< Why some could not be stressed.
  std::vector<Suggestion> list;

  bool is_settled() const {
    for (const Suggestion& one : list) {
      if (one.waiting > 0) return false;
    }
    return waiting == 0;
  }
};

}  // namespace grader
