#include "judge/checking.hpp"

#include <fcntl.h>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "checkers/checker.hpp"
#include "judge/execution.hpp"
#include "model/failure.hpp"

namespace grader {
namespace {

constexpr int icpc_accepted = 42;
constexpr int icpc_wrong_answer = 43;
constexpr Bytes longest_checker_message = 500;

const checkers::Checker& built_in_checker(const CheckerSpec& spec) {
  const checkers::Checker* checker = checkers::find_checker(spec.built_in);
  if (checker == nullptr) throw ProblemError("there is no checker \"{}\"", spec.built_in);
  return *checker;
}

std::string feedback_in(const fs::path& folder) {
  for (const char* name : {"teammessage.txt", "judgemessage.txt"}) {
    // The checker made this file, so it may be a link to anything.
    if (!fs::is_regular_file(fs::symlink_status(folder / name))) continue;
    return Fd::open(folder / name, O_RDONLY | O_NOFOLLOW).read(2 * longest_checker_message);
  }
  return {};
}

CheckResult check_in_sandbox(ProblemTools& tools, const TestFiles& files, const Fd& output) {
  Judge& judge = tools.judge();
  const Build& build = tools.checker();
  const TempFolder scratch = judge.workspace.new_folder();
  const fs::path folder = scratch / "checker";
  fs::copy(build.folder, folder, fs::copy_options::recursive);
  fs::copy_file(files.input, folder / "test.in");
  fs::copy_file(files.answer, folder / "test.ans");
  fs::create_directory(folder / "feedback");
  write_file(scratch / "output", output);

  std::vector<std::string> arguments{"test.in", "test.ans", "feedback/"};
  const std::vector<std::string>& flags = tools.problem().checker.flags;
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  RunRequest request = request_for(build, judge.config.helper_limits, arguments);
  request.role = Role::tool;
  request.folder = folder;
  request.input = scratch / "output";
  const RunOutcome outcome = judge.sandbox.run(request).outcome;

  const auto* exited = std::get_if<Exited>(&outcome.end);
  if (exited == nullptr || (exited->code != icpc_accepted && exited->code != icpc_wrong_answer)) {
    const auto failure = failure_of(outcome, request.limits, *build.language);
    throw ProblemError("{}: the checker must exit with 42 or 43, but ended with: {}",
                       tools.problem().id, failure ? failure->message : "exit code 0");
  }
  const bool accepted = exited->code == icpc_accepted;
  const std::string message = feedback_in(folder / "feedback");
  return {.accepted = accepted,
          .credit = accepted ? 1.0 : 0.0,
          .message = harmless_line(preview(trimmed(message), longest_checker_message))};
}

}  // namespace

bool needs_answer(const CheckerSpec& checker) {
  return checker.program || built_in_checker(checker).needs_answer;
}

std::string identity_of(const CheckerSpec& checker) {
  Digest digest;
  if (checker.program) {
    digest.add(digest_of(*checker.program)).add(static_cast<int>(checker.protocol));
  } else {
    digest.add(checker.built_in).add(built_in_checker(checker).version);
  }
  return digest.add(join(checker.flags, " ")).hex();
}

CheckResult check_in_process(const CheckerSpec& checker, const TestFiles& files, const Fd& output) {
  const Fd input = Fd::open(files.input, O_RDONLY);
  const Fd answer = needs_answer(checker) ? Fd::open(files.answer, O_RDONLY) : Fd();
  const auto input_stream = checkers::stream_file(input.get());
  const auto output_stream = checkers::stream_file(output.get());
  const auto answer_stream = answer ? checkers::stream_file(answer.get()) : nullptr;
  checkers::Result result = built_in_checker(checker).check(
      {*input_stream, *output_stream, answer_stream.get(), checker.flags});
  return {.accepted = result.accepted,
          .credit = result.accepted ? 1.0 : 0.0,
          .message = harmless_line(result.message),
          .marks = std::move(result.marks)};
}

CheckResult check_output(ProblemTools& tools, const TestFiles& files, const Fd& output) {
  const Problem& problem = tools.problem();
  if (problem.checker.program) return check_in_sandbox(tools, files, output);
  try {
    return check_in_process(problem.checker, files, output);
  } catch (const checkers::BadTask& error) {
    throw ProblemError("{}: the checker cannot use {}: {}", problem.id,
                       files.input.filename().string(), error.what());
  }
}

}  // namespace grader
