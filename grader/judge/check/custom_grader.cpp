#include "judge/check/custom_grader.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "checkers/number_scanner.hpp"
#include "judge/run/execution.hpp"
#include "judge/run/repetition.hpp"

namespace grader {
namespace {

/// The format counts a passed memory or output limit as a run-time error.
std::string lines_for_grader(const std::vector<NodeResult>& parts) {
  std::string lines;
  for (const auto& [verdict, points] : parts) {
    const bool over = verdict == Verdict::memory_limit || verdict == Verdict::output_limit;
    lines += fmt::format("{} {}\n", code_of(over ? Verdict::runtime_error : verdict), points);
  }
  return lines;
}

NodeResult read_graders_line(const Problem& problem, const std::string& printed) {
  const std::vector<std::string> words = words_of(printed);
  const std::optional<double> points = checkers::number_in(words.size() == 2 ? words[1] : "");
  if (!points || !is_among(words[0], "AC WA TLE RTE MLE OLE")) {
    throw ProblemError("{}: the grader printed \"{}\", not a verdict and a score", problem.id,
                       harmless_line(preview(trimmed(printed), 100)));
  }
  return {parse_verdict(words[0]), *points};
}

}  // namespace

CustomGrader custom_grader_of(ProblemTools& tools) {
  return [&tools](const std::vector<std::string>& flags, const std::vector<NodeResult>& parts) {
    const Build& build = tools.built(*tools.problem().score_tree->grader);
    const auto copy = tools.build_copies().borrow(build);
    const std::string lines = lines_for_grader(parts);
    RunRequest request = request_for(build, tools.judge().config.helper_limits, flags);
    request.role = Role::tool;
    request.folder = copy->folder();
    request.input = std::string_view(lines);
    const RunResult result = run_undisturbed(tools.judge().runner, request);
    if (const auto failure = failure_of(result.outcome, request.limits, *build.language)) {
      tools.fail("the grader", *failure, result.outcome);
    }
    return read_graders_line(tools.problem(), result.output.read_at(0, kib));
  };
}

}  // namespace grader
