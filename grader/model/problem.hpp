#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/fd.hpp"
#include "model/feedback.hpp"
#include "model/fields.hpp"
#include "model/language.hpp"
#include "model/program.hpp"
#include "model/score_tree.hpp"
#include "model/task.hpp"
#include "model/test_set.hpp"
#include "model/verdict.hpp"

namespace grader {

/// How the credits of a subtask's tests become its score.
enum class Scoring {
  all,      ///< As `sum` if each test passes, else nothing.
  sum,      ///< Each test earns its share.
  min,      ///< The share that the worst test earned.
  product,  ///< The tests' shares, multiplied.
};

inline constexpr std::array<std::string_view, 4> scoring_names{"all", "sum", "min", "product"};

struct Subtask {
  std::string name;
  double max_score = 0;  ///< A problem's subtasks add up to 100.
  Scoring scoring = Scoring::all;
  std::vector<std::string> prerequisites;  ///< Earlier subtasks that must pass, or this is skipped.
  std::vector<Test> tests;  ///< Those stored under tests/NAME/, if there is no generator.
  std::vector<std::string> validator_flags;
};
GRADER_FIELDS(Subtask, name, max_score, scoring, prerequisites, tests, validator_flags);

struct Sample {
  std::string input;
  std::string output;
  std::string note;          ///< Markdown.
  bool format_only = false;  ///< The output shows the format and is wrong on purpose.
};
GRADER_FIELDS(Sample, input, output, note, format_only);

/// Either one of checkers/, or a program that is built and run in the sandbox.
struct CheckerSpec {
  enum class Protocol { icpc, testlib, cms };
  /// Whether it gives a test a part of its points. Under `required`, accepting an output without a
  /// score is its fault. Under `percent`, a score is out of 100. Stored fingerprints depend on the
  /// order.
  enum class Scores { never, optional, required, percent };

  std::string built_in;
  std::optional<Program> program;
  Protocol protocol = Protocol::icpc;
  std::vector<std::string> flags;
  Scores scores = Scores::never;
};
GRADER_FIELDS(CheckerSpec, built_in, program, protocol, flags, scores);

/// Where a problem follows another judge's way of making a score from its subtasks.
struct ScoreRules {
  bool unscored_optional = false;  ///< A score of 100 does not need the tests that earn nothing.
  bool counts_whole = false;  ///< A contest takes the best submission, not each subtask's best.
  double step = 0;            ///< Scores are rounded to a multiple of this, unless it is 0.
  bool operator==(const ScoreRules&) const = default;
};
GRADER_FIELDS(ScoreRules, unscored_optional, counts_whole, step);

/// A problem.yaml, checked. It holds its programs' sources, so later edits do not reach it.
struct Problem {
  std::string id;
  std::string title;
  std::string credit;
  fs::path folder;
  fs::path statement;  ///< .md, .html or .pdf
  Duration time_limit{};
  Bytes memory_limit = 0;
  std::optional<Bytes> output_limit;  ///< If missing, the one in config.yaml applies.
  double points = 10;                 ///< What a score of 100 is worth on the scoreboard.
  Feedback feedback = Feedback::samples;
  /// Whether students cannot see it until it is opened. A problem that does not say is hidden too.
  std::optional<bool> hidden;
  std::vector<Subtask> subtasks;
  std::vector<Sample> samples;  ///< Generated tests begin with these, in the first subtask.
  CheckerSpec checker;
  std::optional<Program> generator;
  std::optional<Program> validator;
  std::optional<Program> main_solution;  ///< Writes the answers, and must pass every test.
  fs::path solutions;                    ///< Holds accepted/, wrong_answer/ and so on.
  Task task;
  std::string stored_tests_stamp;  ///< Changes whenever a stored test's file does.
  /// Where the files of stored tests lie that are not named as a TestSet's are, by that name.
  std::map<std::string, fs::path> stored_files;
  FilesByLanguage starters;  ///< The code that a student starts from.
  /// Each of these is chosen where several languages share a file's extension.
  std::vector<std::string> default_languages;
  std::optional<Bytes> source_limit;  ///< Each of these replaces the config's.
  std::optional<Duration> compile_time;
  std::optional<Duration> checker_time;
  std::optional<ScoreTree> score_tree;             ///< Scores the problem's only subtask.
  std::map<std::string, double> time_multipliers;  ///< By language, on top of the config's.
  ScoreRules score_rules;
  std::vector<std::string> attachments;    ///< Files under attachments/, for students to download.
  std::vector<std::string> languages;      ///< The languages that it takes. If empty, it takes any.
  std::optional<Timestamp> embargo_until;  ///< It is not open for practice before then.
  std::vector<std::string> hand_in;        ///< The files that a submission must have.
};
GRADER_FIELDS(Problem, id, title, credit, folder, statement, time_limit, memory_limit, output_limit,
              points, feedback, hidden, subtasks, samples, checker, generator, validator,
              main_solution, solutions, task, stored_tests_stamp, stored_files, starters,
              default_languages, source_limit, compile_time, checker_time, score_tree,
              time_multipliers, score_rules, attachments, languages, embargo_until, hand_in);

/// Whether the tests are files in the problem's folder. Otherwise its kind of task makes them when
/// they are first needed.
inline bool has_stored_tests(const Problem& problem) {
  return !problem.stored_tests_stamp.empty();
}

/// Whether a trial has anything to run on, without an input of its own.
bool has_samples(const Problem& problem);

/// How many times the problem's time limit a solution in this language may take.
double time_multiplier_of(const Problem& problem, const Language& language);

/// The problem's own programs that grading runs: the checker, the interactor and the grader, where
/// it has them.
std::vector<const Program*> checking_programs(const Problem& problem);

/// The programs that make a test: the generator, the validator and the main solution, where it has
/// them.
std::vector<const Program*> generating_programs(const Problem& problem);
/// Returns checking_programs() and then generating_programs().
std::vector<const Program*> own_programs(const Problem& problem);

/// A solution with the result that `verify` expects of it.
struct ReferenceSolution {
  std::string name;  ///< "wrong_answer/off_by_one.cpp"
  Program program;
  std::vector<Verdict> verdicts;  ///< It must get one of these.
  std::optional<double> score;
  std::optional<std::pair<double, double>> score_range;

  /// Whether it must be accepted.
  bool is_right() const { return verdicts.size() == 1 && verdicts.front() == Verdict::accepted; }
};

}  // namespace grader
