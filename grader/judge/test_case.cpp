#include "judge/test_case.hpp"

#include <fcntl.h>

#include "base/unicode.hpp"
#include "judge/execution.hpp"
#include "model/failure.hpp"

namespace grader {
namespace {

std::string preview_of(const Fd& file) {
  return preview(file.read_at(0, evidence_size + 1), evidence_size);
}

}  // namespace

TestRun run_test(ProblemTools& tools, const Build& solution, const TestCase& test_case) {
  RunRequest request = request_for(solution, test_case.limits);
  request.input = test_case.files.input;
  RunResult run = test_case.provisional ? tools.judge().sandbox.run(request)
                                        : run_fairly(tools.judge(), request);

  TestResult result{.name = test_case.test.name,
                    .group = test_case.test.group,
                    .sample = test_case.test.sample,
                    .verdict = Verdict::accepted,
                    .cpu_time = run.outcome.cpu_time,
                    .wall_time = run.outcome.wall_time,
                    .peak_memory = run.outcome.peak_memory};
  checkers::Marks marks;
  if (auto failure = failure_of(run.outcome, test_case.limits, *solution.language)) {
    result.verdict = failure->verdict;
    result.message = std::move(failure->message);
  } else if (test_case.checked) {
    CheckResult check = check_output(tools, test_case.files, run.output);
    result.verdict = check.accepted ? Verdict::accepted : Verdict::wrong_answer;
    result.credit = check.credit;
    result.message = std::move(check.message);
    marks = std::move(check.marks);
  }
  if (test_case.wants_evidence || result.verdict != Verdict::accepted) {
    result.evidence = Evidence{.input = preview_of(Fd::open(test_case.files.input, O_RDONLY)),
                               .output = preview_of(run.output),
                               .errors = preview(run.outcome.errors, evidence_size),
                               .marks = std::move(marks)};
  }
  return {std::move(result), std::move(run.output)};
}

}  // namespace grader
