#include "judge/check/checker_run.hpp"

#include <algorithm>

#include <fcntl.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "checkers/number_scanner.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/repetition.hpp"
#include "model/failure.hpp"

namespace grader {
namespace {

enum class IcpcExit { accepted = 42, wrong_answer = 43 };
enum class TestlibExit {
  accepted = 0,
  wrong_answer = 1,
  bad_format = 2,
  points = 7,
  early_end = 8
};

constexpr Bytes longest_checker_message = 500;

std::string as_message(std::string_view text) {
  return harmless_line(preview(trimmed(text), longest_checker_message));
}

/// Returns -1 unless the program exited by itself.
int exit_code(const RunOutcome& outcome) {
  const auto* exited = std::get_if<Exited>(&outcome.end);
  return exited != nullptr && !outcome.stopped_by ? exited->code : -1;
}

/// testlib's `_pc(N)` exits with N, which may look like any other verdict.
bool is_partially_correct(const RunOutcome& outcome) {
  return exit_code(outcome) >= 0 &&
         ('\n' + outcome.last_errors).find("\npartially correct (") != std::string::npos;
}

std::string cms_message(std::string_view errors) {
  const std::string_view line = trimmed(errors.substr(0, errors.find('\n')));
  if (line == "translate:success") return "";
  if (line == "translate:wrong") return "the output is not correct";
  return line == "translate:partial" ? "the output is partly correct" : as_message(line);
}

void copy_regular_files(const fs::path& from, const fs::path& to) {
  for (const fs::path& name : files_under(from)) {
    fs::create_directories((to / name).parent_path());
    write_file(to / name, Fd::open(from / name, O_RDONLY | O_NOFOLLOW));
  }
}

}  // namespace

std::optional<double> cms_outcome(const RunResult& run) {
  if (exit_code(run.outcome) != 0) return std::nullopt;
  const std::string printed = run.output.read_at(0, kib);
  const double share = checkers::number_in(trimmed(split(printed, '\n').front())).value_or(-1);
  return share >= 0 && share <= 1 + 1e-6 ? std::optional(std::min(share, 1.0)) : std::nullopt;
}

CheckerRun::CheckerRun(ProblemTools& tools, const Build& build, const Test& test,
                       const TestFiles& files)
    : problem_(tools.problem()),
      build_(build),
      test_(test),
      copy_(tools.build_copies().borrow(build)) {
  write_file(copy_->folder() / "test.in", Fd::open(files.input, O_RDONLY));
  // A stored test needs no answer where the checker talks with the solution.
  if (problem_.task.declared().has_output || fs::exists(files.answer)) {
    write_file(copy_->folder() / "test.ans", Fd::open(files.answer, O_RDONLY));
  } else {
    write_file(copy_->folder() / "test.ans", "");
  }
  fs::create_directory(copy_->folder() / "feedback");
  std::vector<std::string> arguments{"test.in", "test.ans", "feedback/"};
  if (is_testlib()) arguments = {"test.in", "test.out", "test.ans"};
  if (problem_.checker.protocol == CheckerSpec::Protocol::cms) arguments.back() = "test.out";
  std::ranges::copy(flags_for(problem_.checker, test), std::back_inserter(arguments));
  Limits limits = tools.judge().config.helper_limits;
  if (const auto& time = problem_.checker_time) {
    limits.cpu_time = *time;
    limits.wall_time = std::max(limits.wall_time, 2 * *time);
  }
  request_ = request_for(build, limits, arguments);
  request_.role = Role::tool;
  request_.folder = copy_->folder();
}

void CheckerRun::give_output(const Fd& output) {
  const bool piped = problem_.checker.protocol == CheckerSpec::Protocol::icpc;
  const fs::path file = piped ? copy_->outside("output") : copy_->folder() / "test.out";
  write_file(file, output);
  if (piped) request_.input = file;
}

void CheckerRun::act_as_manager() {
  request_.command = request_for(build_, request_.limits).command;
  fs::rename(copy_->folder() / "test.in", copy_->folder() / "input.txt");
  request_.input = copy_->folder() / "input.txt";
}

void CheckerRun::take_feedback(const fs::path& folder) {
  copy_regular_files(folder, copy_->folder() / "feedback");
}

void CheckerRun::keep_feedback(const fs::path& folder) const {
  remove_tree(folder);
  fs::create_directory(folder);
  copy_regular_files(copy_->folder() / "feedback", folder);
}

Fd CheckerRun::written(const fs::path& name) const {
  const fs::path file = copy_->folder() / name;
  if (!fs::is_regular_file(fs::symlink_status(file))) return {};
  return Fd::open(file, O_RDONLY | O_NOFOLLOW);
}

bool CheckerRun::accepts(const RunOutcome& outcome) const {
  if (is_testlib() && is_partially_correct(outcome)) return false;
  const int code = exit_code(outcome);
  return is_testlib() ? code == 0 || TestlibExit{code} == TestlibExit::points
                      : IcpcExit{code} == IcpcExit::accepted;
}

CheckResult CheckerRun::result(const RunResult& run) const {
  if (problem_.checker.protocol == CheckerSpec::Protocol::cms) return cms_result(run);
  return is_testlib() ? testlib_result(run.outcome) : icpc_result(run.outcome);
}

bool CheckerRun::is_testlib() const {
  return problem_.checker.protocol == CheckerSpec::Protocol::testlib;
}

std::optional<std::string> CheckerRun::feedback(const char* name) const {
  const Fd file = written(fs::path("feedback") / name);
  if (!file) return std::nullopt;
  return std::string(trimmed(file.read(2 * longest_checker_message)));
}

void CheckerRun::fail(std::string_view what) const {
  throw ProblemError("{}: on the test {}, the checker {}", problem_.id, test_.name, what);
}

void CheckerRun::fail_for_exit(const RunOutcome& outcome, std::string_view codes) const {
  const auto failure = failure_of(outcome, request_.limits, *build_.language);
  const std::string said = as_message(feedback("judgeerror.txt").value_or(outcome.last_errors));
  fail(fmt::format("must exit with {}, but ended with: {}{}{}", codes,
                   failure ? failure->message : "exit code 0", said.empty() ? "" : ": ", said));
}

double CheckerRun::credit_for(std::string_view text, double most) const {
  const double score = checkers::number_in(text).value_or(-1);
  // A test that is worth nothing, such as a sample, may get any score.
  if (most == 0 && score >= 0) return 1;
  constexpr double rounding = 1e-6;
  if (score < 0 || score > most * (1 + rounding)) {
    fail(fmt::format("gave the score \"{}\", not a number from 0 to {}", as_message(text), most));
  }
  return score > most * (1 - rounding) ? 1 : score / most;
}

CheckResult CheckerRun::icpc_result(const RunOutcome& outcome) const {
  const bool accepted = accepts(outcome);
  if (!accepted && IcpcExit{exit_code(outcome)} != IcpcExit::wrong_answer) {
    fail_for_exit(outcome, "42 or 43");
  }
  std::vector<std::string> messages = {feedback("teammessage.txt").value_or(""),
                                       feedback("judgemessage.txt").value_or("")};
  std::erase(messages, "");
  CheckResult result{accepted, accepted ? 1.0 : 0.0, as_message(join(messages, "; "))};
  if (!accepted || problem_.checker.scores == CheckerSpec::Scores::never) return result;

  const std::optional<std::string> score = feedback("score.txt");
  const std::optional<std::string> multiplier = feedback("score_multiplier.txt");
  if (!score && !multiplier && problem_.checker.scores == CheckerSpec::Scores::required &&
      test_.points > 0 && !written("feedback/nextpass.in")) {
    fail("accepted the output, but wrote no score.txt");
  }
  if (score && multiplier) fail("wrote both score.txt and score_multiplier.txt");
  const bool percent = problem_.checker.scores == CheckerSpec::Scores::percent;
  if (score) result.credit = credit_for(*score, percent ? 100 : test_.points);
  if (multiplier) result.credit = credit_for(*multiplier, 1);
  return result;
}

CheckResult CheckerRun::cms_result(const RunResult& run) const {
  if (exit_code(run.outcome) != 0) fail_for_exit(run.outcome, "0");
  const std::optional<double> share = cms_outcome(run);
  if (!share) {
    fail(fmt::format("printed \"{}\", not a number from 0 to 1",
                     as_message(run.output.read_at(0, 100))));
  }
  return {*share == 1, *share, cms_message(run.outcome.errors)};
}

CheckResult CheckerRun::testlib_result(const RunOutcome& outcome) const {
  const std::string message = as_message(outcome.errors);
  if (is_partially_correct(outcome)) {
    if (problem_.checker.scores != CheckerSpec::Scores::never &&
        outcome.last_errors.find("partially correct (0)") == std::string::npos) {
      fail("used _pc(N), which has no agreed scale; give the points with quitp");
    }
    return {false, 0, message};
  }
  switch (TestlibExit{exit_code(outcome)}) {
    case TestlibExit::accepted:
      return {true, 1, message};
    case TestlibExit::wrong_answer:
    case TestlibExit::bad_format:
    case TestlibExit::early_end:
      return {false, 0, message};
    case TestlibExit::points:
      return testlib_points(outcome.last_errors, message);
  }
  fail_for_exit(outcome, "0, 1, 2, 7 or 8");
}

CheckResult CheckerRun::testlib_points(std::string_view errors, const std::string& message) const {
  if (problem_.checker.scores == CheckerSpec::Scores::never)
    fail("gave points, but the problem has no partial scores");
  for (const std::string_view line : split(errors, '\n')) {
    const std::vector<std::string> words = words_of(line);
    if (words.size() < 2 || words[0] != "points") continue;
    double most = problem_.checker.scores == CheckerSpec::Scores::percent ? 100 : test_.points;
    // In a group that is scored as a whole, no points is a failure even where a test has none.
    const auto subtask = std::ranges::find(problem_.subtasks, test_.subtask, &Subtask::name);
    const bool counts = subtask != problem_.subtasks.end() && subtask->max_score > 0 &&
                        subtask->scoring != Scoring::sum;
    if (most == 0 && counts && checkers::number_in(words[1]) == 0) most = 1;
    const double credit = credit_for(words[1], most);
    return {credit == 1, credit, message};
  }
  fail("exited with 7, but printed no `points X`");
}

CheckResult check_in_sandbox(ProblemTools& tools, const Test& test, const TestFiles& files,
                             const Fd& output) {
  CheckerRun checker(tools, tools.checker(), test, files);
  checker.give_output(output);
  return checker.result(run_undisturbed(tools.judge().runner, checker.request()));
}

}  // namespace grader
