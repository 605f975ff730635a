#include "judge/check/checking.hpp"

#include <fcntl.h>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "checkers/checker.hpp"
#include "judge/check/checker_run.hpp"

namespace grader {
namespace {

const checkers::Checker& built_in_checker(const CheckerSpec& spec) {
  const checkers::Checker* checker = checkers::find_checker(spec.built_in);
  if (checker == nullptr) throw ProblemError("there is no checker \"{}\"", spec.built_in);
  return *checker;
}

}  // namespace

bool needs_answer(const CheckerSpec& checker) {
  return checker.program || built_in_checker(checker).needs_answer;
}

std::string identity_of(const CheckerSpec& checker, const Task& task) {
  Digest digest;
  if (checker.program) {
    digest.add(digest_of(*checker.program)).add(static_cast<int>(checker.protocol));
    digest.add(static_cast<int>(checker.scores)).add(static_cast<int>(task.kind));
  } else {
    digest.add(checker.built_in).add(built_in_checker(checker).version);
  }
  if (task.interactor) digest.add(digest_of(*task.interactor));
  for (const std::string& setting : task.declared().settings(task)) digest.add(setting);
  return digest.add(join(checker.flags, " ")).hex();
}

std::vector<std::string> flags_for(const CheckerSpec& checker, const Test& test) {
  std::vector<std::string> flags = checker.flags;
  flags.insert(flags.end(), test.checker_flags.begin(), test.checker_flags.end());
  return flags;
}

CheckResult check_in_process(const CheckerSpec& checker, const TestFiles& files, const Fd& output,
                             const Test& test) {
  const Fd input = Fd::open(files.input, O_RDONLY);
  const Fd answer = needs_answer(checker) ? Fd::open(files.answer, O_RDONLY) : Fd();
  const auto input_stream = checkers::stream_file(input.get());
  const auto output_stream = checkers::stream_file(output.get());
  const auto answer_stream = answer ? checkers::stream_file(answer.get()) : nullptr;
  checkers::Result result = built_in_checker(checker).check(
      {*input_stream, *output_stream, answer_stream.get(), flags_for(checker, test)});
  return {.accepted = result.accepted,
          .credit = result.accepted ? 1.0 : 0.0,
          .message = harmless_line(result.message),
          .marks = std::move(result.marks),
          .answer = answer ? files.answer : fs::path(),
          .mismatch = result.mismatch};
}

CheckResult check_output(ProblemTools& tools, const TestFiles& files, const Fd& output,
                         const Test& test) {
  const Problem& problem = tools.problem();
  if (!problem.task.declared().has_output) {
    throw InputError("{} is of the kind {}, so there is no output to check alone", problem.id,
                     problem.task.declared().name);
  }
  if (problem.checker.program) return check_in_sandbox(tools, test, files, output);
  try {
    return check_in_process(problem.checker, files, output, test);
  } catch (const checkers::BadTask& error) {
    throw ProblemError("{}: the checker cannot use {}: {}", problem.id,
                       files.input.filename().string(), error.what());
  }
}

}  // namespace grader
